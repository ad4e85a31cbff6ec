// Sources, settings, drill-down, the source view, charts and sharing.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { pageTest } from "./support/browser.js";
import { describe, member } from "./support/describe.js";
import { example, laglens, scratch } from "./support/project.js";
import { twoPartitions, twoPastes } from "./support/tickets.js";

const verdict = (user) => user.reads(user.section("verdict"));

pageTest("each example gives a diagnosis with charts", async (user, page) => {
  const examples = await page.locator(".examples button").all();
  assert.ok(examples.length >= 5);
  for (const button of examples) {
    await button.click();
    await user.settled();
    assert.ok(await page.locator("#report figure.chart svg").count());
    await user.click("button", "Clear");
  }
});

pageTest("drill-down goes to a member and a partition, and Back returns", async (user, page) => {
  await user.paste(example("one-snapshot"));
  await user.click("link", "consumer-orders-app-1", user.section("partitions"));
  assert.deepEqual((await user.rows(user.section("partitions"))).map((row) => row.Partition).sort(), ["11", "3", "7"]);
  await user.click("link", "7", user.section("partitions"));
  assert.match(await user.reads(page.locator(".trail")), /Partition orders \[7\]/);
  assert.doesNotMatch(page.url(), /orders/);
  await page.goBack();
  await page.goBack();
  await user.settled();
  assert.equal((await user.rows(user.section("partitions"))).length, 12);
});

pageTest("a finding links to its source lines and to its runbook page", async (user, page) => {
  await user.paste(example("one-snapshot"));
  await user.section("findings").locator('a[href^="#line/"]').first().click();
  await user.settled();
  assert.match(await user.reads(page.locator(".lines [aria-current]")), /Read[\s\S]*10\.0\.4\.17/);
  await page.goBack();
  await user.section("findings").locator('a[href^="#runbook/"]').first().click();
  await user.settled();
  assert.match(await user.reads(), /What not to do/);
});

pageTest("a dropped folder is read in name order, and its sources can be removed", async (user, page) => {
  const [folder, [first, second]] = [join(scratch(), "bundle"), twoPastes()];
  mkdirSync(join(folder, "later"), { recursive: true });
  writeFileSync(join(folder, "first.txt"), first);
  writeFileSync(join(folder, "later", "second.txt.gz"), gzipSync(second));
  const devtools = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    await devtools.send("Input.dispatchDragEvent", { type, x: 300, y: 600, data });
  }
  await user.section("verdict").waitFor();
  assert.match(await verdict(user), /780,000/);
  await user.click("button", "Remove bundle/later/second.txt.gz");
  assert.match(await verdict(user), /900,000/);
});

pageTest("snapshots take their times from file names on request, or by hand", async (user, page) => {
  const [first, second] = twoPastes();
  await user.addFiles({ "lag-2026-03-02T09-00-00.txt": first, "lag-2026-03-02T09-01-40.txt": second });
  assert.doesNotMatch(await verdict(user), /\d\/s/);
  await user.click("button", "Settings");
  await page.getByLabel("Use times in file names").check();
  await user.settled();
  assert.match(await verdict(user), /4,000\/s/);
  await user.fill("Snapshot number", "2");
  await user.fill("Its correct time", "2026-03-02 09:03:20");
  await user.click("button", "Set");
  assert.match(await verdict(user), /2,000\/s/);
});

pageTest("the encoding and the columns can be named", async (user) => {
  const orders = Buffer.from([0xb6, 0xa9, 0xb5, 0xa5]);
  await user.addFiles({
    "gbk.csv": Buffer.concat([Buffer.from("a,b,c,d,e\n"), orders, Buffer.from(",t,0,900,100\n")]),
  });
  await user.click("button", "Settings");
  await user.fill("Columns", "group,topic,partition,end,committed");
  await user.fill("Encoding of files", "gbk");
  assert.match(await verdict(user), /订单/);
  assert.match(await verdict(user), /800/);
});

pageTest("two sources can be kept apart as clusters", async (user) => {
  const [first, second] = twoPastes();
  await user.addFiles({ "main.txt": first, "mirror.txt": second });
  await user.click("button", "Settings");
  await user.fill("Source", "mirror.txt");
  await user.fill("Its cluster", "standby");
  await user.page.getByLabel("Its cluster").press("Enter");
  await user.settled();
  assert.deepEqual((await user.rows(user.section("groups"))).map((row) => row.Group).sort(), [
    "orders-app",
    "orders-app @ standby",
  ]);
});

pageTest("a chart answers the pointer, and takes a period by keyboard", async (user, page) => {
  await user.paste(example("drain-after-surge"));
  const chart = page.locator("figure.chart").first();
  await chart.locator("svg").hover();
  const { points } = JSON.parse(await chart.getAttribute("data-points"));
  assert.ok(points.map(({ label }) => label).includes((await chart.locator("output").innerText()).split("\n")[0]));

  await chart.locator("svg").focus();
  await user.press("Home", "ArrowRight", "Shift+PageDown", "Enter");
  assert.ok((await user.reads(page.locator(".active-filters"))).includes(points[11].time));
});

pageTest("the saved report is the command's, and reopens the case with its title and notes", async (user, page) => {
  const [first, second] = twoPastes();
  await user.addFiles({ "first.txt": first });
  await user.click("link", "Share");
  await user.fill("Title", "Ticket 4711");
  await user.fill("Your notes", "Restarted at noon.");
  const report = await user.exportReport();
  const cwd = scratch();
  writeFileSync(join(cwd, "first.txt"), first);
  const options = ["--format", "html", "--title", "Ticket 4711", "--notes", "Restarted at noon."];
  assert.equal(report.text, laglens(["analyze", ...options, "first.txt"], { cwd }));

  await user.click("button", "Clear");
  await user.addFiles({ "report.html": report.bytes });
  await user.paste(second);
  assert.match((await user.exportReport()).shown, /Ticket 4711[\s\S]*780,000[\s\S]*Restarted at noon/);

  await page.getByLabel(/^Include the data/).uncheck();
  const bare = await user.exportReport();
  await user.click("button", "Clear");
  await user.addFiles({ "bare.html": bare.bytes });
  assert.match(await user.reads(), /without its data/);
});

pageTest("anonymizing is previewed in every view, and the mapping is a separate file", async (user, page) => {
  const names = /orders|10\.0\.4\.1|kafka-1/;
  await user.paste(example("one-snapshot"));
  await user.click("link", "Share");
  await page.getByLabel(/^Anonymize/).check();
  await user.settled();
  const preview = await user.field("Preview as text").inputValue();
  assert.match(preview, /groupA/);
  assert.doesNotMatch(preview, names);
  assert.match((await user.download("Save the name mapping")).text, /orders-app/);
  const report = await user.exportReport();
  assert.match(report.shown, /1,943,100/);
  assert.doesNotMatch(report.shown + laglens(["parse", report.path]), names);
  for (const route of ["", "source", "actions", "actions/capture"]) {
    await user.visit(route);
    assert.match(await user.reads(), /groupA|file-1/, route);
    assert.doesNotMatch(await user.reads(), names, route);
  }
});

pageTest("markup in names stays text", async (user, page) => {
  const name = "</svg><img/src=x><b>bold";
  const row = (partition) => ({
    group: name,
    topic: name,
    partition,
    committed: 1,
    end: 9000,
    ...member(name, "h", partition),
  });
  await user.paste(describe([row(0), row(1)]) + twoPartitions);
  for (const route of ["", "group/0", "member/0/0", "source", "actions/capture", "share"]) {
    await user.visit(route);
    assert.ok((await user.reads()).includes(name), route);
    assert.equal(await page.locator("#report img").count(), 0, route);
  }
});

pageTest("a plan's deadline may be a time of day, and one that has passed is explained", async (user, page) => {
  await user.paste(`### 2026-03-02T22:00:00Z\n${twoPartitions}`);
  await user.visit("actions/plan");
  await user.fill("Deadline", "08:00");
  assert.match(await user.reads(), /by 2026-03-03 08:00 UTC, 10 h after the last snapshot/);
  await user.fill("Deadline", "2026-03-02 08:00");
  assert.match(await user.reads(page.getByRole("alert")), /had passed by the last snapshot/);
});

pageTest("a reset plan waits for a goal, and an impossible one is explained", async (user, page) => {
  await user.paste(twoPartitions);
  await user.visit("actions/reset-plan");
  assert.doesNotMatch(await user.reads(), /--execute/);
  await user.fill("Reset to", "latest");
  assert.match(await user.reads(), /95,000[\s\S]*--dry-run[\s\S]*--execute/);
  await user.fill("Reset to", "yesterday-ish");
  assert.match(await user.reads(page.getByRole("alert")), /“yesterday-ish”/);
});

pageTest("a pattern sets groups aside, and one that takes them all can be removed", async (user, page) => {
  await user.paste(describe(["billing", "trial-a"].map((group) => ({ group, partition: 0, committed: 1, end: 90 }))));
  await user.click("link", "Share");
  const exclude = async (pattern) => {
    await page.getByLabel("Set groups aside").fill(pattern);
    await user.press("Enter");
  };
  await exclude("trial-*");
  const preview = () => page.getByLabel("Preview as text").inputValue();
  await page.waitForFunction(() => /not judged: 1 group/.test(document.querySelector("textarea.output").value));
  assert.doesNotMatch(await preview(), /trial-a/);
  await exclude("*");
  assert.match(await user.reads(), /match every group/);
  await page.locator(".active-filters button").last().click();
  await user.settled();
  assert.doesNotMatch(await user.reads(), /match every group/);
});
