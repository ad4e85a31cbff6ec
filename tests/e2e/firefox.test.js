// The main job in Firefox, driven over WebDriver BiDi.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { requireProgram } from "../../www/build/programs.js";
import { pageUrl } from "./support/launch.js";
import { example, root } from "./support/project.js";
import { twoPartitions } from "./support/tickets.js";

test("Firefox diagnoses a paste and a file, and draws the charts", async (t) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: requireProgram("firefox") });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  const report = async () => {
    await page.waitForSelector('#report[aria-busy="false"] figure svg');
    return page.$eval("#report", (element) => element.textContent);
  };
  const type = (text) =>
    page.$eval("#input", (box, value) => Object.assign(box, { value }).dispatchEvent(new InputEvent("input")), text);

  await page.goto(pageUrl);
  await type(twoPartitions);
  assert.match(await report(), /95,000/);

  await type("");
  await page.waitForSelector("#report figure", { hidden: true });
  await (await page.$("#files")).uploadFile(join(root, "fixtures", "examples", "hot-partition.txt"));
  await report();
  assert.ok(await page.$('#report a[href="#runbook/hot-partition"]'));

  // A replacement worker is given the compiled module, which not every browser can pass between threads.
  await page.$eval(
    "#input",
    async (box, value) => {
      Object.assign(box, { value }).dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
      await new Promise((resolve) => queueMicrotask(resolve));
      document.querySelector(".progress button").click();
    },
    example("stuck-partition"),
  );
  await page.click("#report [role=alert] button");
  assert.match(await report(), /stuck-partition/);
  assert.deepEqual(faults, []);
});
