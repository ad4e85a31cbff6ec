// The main job in Firefox, driven over WebDriver BiDi.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { requireProgram } from "../../www/build/programs.js";
import { pageUrl } from "./support/launch.js";
import { example, laglens, root, scratch } from "./support/project.js";
import { twoPartitions, watchLoop } from "./support/tickets.js";

const downloads = scratch();
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: requireProgram("firefox"),
  extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": downloads },
});
after(() => browser.close());

async function open() {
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
  return { page, faults, report, type };
}

test("Firefox diagnoses a paste and a file, and draws the charts", async () => {
  const { page, faults, report, type } = await open();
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

test("Firefox drills down, comes back to a sorted table and the whole capture, and shares an anonymous report", async () => {
  const { page, faults, report, type } = await open();
  const click = async (selector) => {
    await page.$eval(selector, (element) => element.scrollIntoView({ block: "center" }));
    await page.click(selector);
    await page.waitForSelector('#report[aria-busy="false"]');
  };
  const back = async (gone) => {
    await page.evaluate(() => history.back());
    await page.waitForSelector(gone, { hidden: true });
    return report();
  };
  await type(watchLoop());
  await report();
  await click('[data-section="partitions"] th.ordinal button');
  const overview = await report();
  await click('[data-section="partitions"] a[href="#partition/7"]');
  assert.match(await report(), /Partition orders \[7\]/);
  assert.equal(await back(".trail"), overview);

  await page.$eval("figure svg", (svg) => svg.focus());
  await page.keyboard.press("Home");
  await page.keyboard.down("Shift");
  await page.keyboard.press("PageDown");
  await page.keyboard.up("Shift");
  await page.keyboard.press("Enter");
  assert.match(await report(), /From 2026-03-02T14:00:00Z.*Until 2026-03-02T14:10:00Z/);
  assert.equal(await back(".way-back"), overview);

  await click('a[href="#share"]');
  await click("label::-p-text(Anonymize)");
  await click("button::-p-text(Save the HTML report)");
  const path = join(downloads, "laglens-report.html");
  const saved = () => (existsSync(path) ? readFileSync(path, "utf8") : "");
  for (let waits = 0; waits < 300 && !saved().includes("</html>"); waits++) await setTimeout(100);
  const { groups } = JSON.parse(laglens(["analyze", "--format", "json", path]));
  assert.ok(overview.includes(groups[0].total_lag.toLocaleString("en")));
  assert.doesNotMatch(saved() + JSON.stringify(groups), /orders|10\.0\.4\.1/);
  assert.deepEqual(faults, []);
});
