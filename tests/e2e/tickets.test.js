// Five kinds of support ticket, each from the paste to the exported report.

import assert from "node:assert/strict";
import { pageTest } from "./support/browser.js";
import { example, laglens } from "./support/project.js";
import { prometheusNights, twoPartitions, twoPastes, watchLoop, wholeCluster } from "./support/tickets.js";

const assertFinding = async (user, code) =>
  assert.ok(await user.section("findings").locator(`a[href="#runbook/${code}"]`).count(), `no ${code} finding`);

const charts = (user) => user.page.locator("#report figure.chart svg").count();

pageTest("two partitions give 95,000 and no claim about the trend", async (user) => {
  await user.paste(twoPartitions);
  assert.match(await user.reads(user.section("verdict")), /95,000/);
  const rows = await user.rows(user.section("partitions"));
  assert.deepEqual(
    rows.map((row) => row.Lag),
    ["49,000", "46,000"],
  );
  const [{ verdict, drain }] = (await user.exportJson()).groups;
  assert.deepEqual([verdict, drain.outcome], ["unknown", "unknown"]);
});

pageTest("A: one paste points at one member, and the reply says what to run next", async (user) => {
  await user.paste(example("one-snapshot"));
  const verdict = await user.reads(user.section("verdict"));
  assert.match(verdict, /1,943,100/);
  assert.match(verdict, /10\.0\.4\.17/);
  await assertFinding(user, "slow-member");
  assert.ok((await charts(user)) >= 2);

  await user.click("link", "Actions");
  await user.click("button", "Copy in Chinese");
  assert.match(await user.clipboard(), /\p{Script=Han}[\s\S]*--describe/u);
  await user.click("link", "Capture");
  assert.match((await user.download(/^Save .*\.sh$/)).text, /orders-app/);

  const report = await user.exportReport();
  assert.match(report.shown, /1,943,100[\s\S]*10\.0\.4\.17/);
  assert.ok(report.charts >= 2);
  assert.doesNotMatch(report.text, /<script/i);
});

pageTest("B: two pastes without times show what moved, and invent no rate", async (user, page) => {
  for (const paste of twoPastes()) await user.paste(paste);
  assert.match(await user.reads(user.section("verdict")), /780,000/);
  assert.doesNotMatch(await user.reads(), /\d\/s\b/);

  await user.click("link", "Compare");
  assert.match(await user.reads(), /from 900,000 to 780,000/);
  const [worst] = await user.rows(page.locator(".live-table"));
  assert.deepEqual([worst.Partition, worst.Change, worst.Committed], ["5", "+35,000", "0"]);

  await user.click("button", "Settings");
  await user.fill("Gap between snapshots", "100s");
  const [group] = (await user.exportJson()).groups;
  assert.deepEqual([group.produce_rate, group.consume_rate, group.drain.seconds], [4000, 5200, null]);
  assert.match((await user.exportReport()).shown, /8812004/);
});

pageTest("C: a watch loop gives the drain time, and a dragged period its own diagnosis", async (user, page) => {
  await user.paste(watchLoop());
  await assertFinding(user, "producer-surge");
  // 49 minutes at +3,000/s and 40 at -2,000/s leave 4,020,000, which takes 2,010 s.
  const [{ verdict, drain }] = (await user.exportJson()).groups;
  assert.equal(verdict, "draining");
  assert.ok(drain.low <= 2010 && drain.high >= 2010 && drain.high < 3000, JSON.stringify(drain));

  await user.click("link", "Diagnosis");
  const chart = page.locator("figure.chart svg").first();
  await chart.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await chart.boundingBox();
  await page.mouse.move(x + width * 0.3, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.45, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await user.settled();
  assert.match(await user.reads(user.section("verdict")), /Growing/);
  await user.click("button", "Show the whole capture");
  assert.match(await user.reads(user.section("verdict")), /Draining/);

  await user.click("link", "Actions");
  await user.click("link", "Plan");
  await user.fill("Members", "12");
  assert.match(await user.reads(), /12 members/);
  assert.ok((await user.exportReport()).charts >= 3);
});

pageTest("D: a whole cluster is triaged, and one group's report names no other", async (user, page) => {
  await user.addFiles({ "all-groups.txt": wholeCluster() });
  const groups = user.section("groups");
  const worst = (await user.rows(groups)).slice(0, 5).map((row) => row.Group);
  assert.deepEqual(
    worst.sort(),
    [2135, 2136, 2137, 2138, 2139].map((index) => `billing-${index}`),
  );
  assert.match(await user.reads(groups), /All 2,140[\s\S]*Active 530[\s\S]*No members 805[\s\S]*Throw-away id 805/);

  await groups.getByRole("searchbox").fill("billing-2137");
  await user.settled();
  await user.click("link", "billing-2137", groups);
  assert.equal((await user.rows(user.section("partitions")))[0].Committed, "77120455");
  await page.goBack();
  await user.settled();
  assert.equal((await user.rows(groups)).length, 1);

  const whole = await user.exportReport();
  assert.ok(whole.bytes.length < 3e6, `${whole.bytes.length} bytes`);
  await page.getByLabel("billing-2137").check();
  await user.click("button", "Keep only these groups");
  const report = await user.exportReport();
  assert.match(report.shown, /billing-2137/);
  assert.doesNotMatch(report.text + laglens(["parse", report.path]), /billing-2136|service-|retired-job/);
});

pageTest("E: a Prometheus export shows nightly surges that cleared", async (user) => {
  await user.addFiles({ "query_range.json": prometheusNights() });
  assert.match(await user.reads(user.section("verdict")), /Keeping up/);
  assert.match(await user.reads(user.section("findings")), /02:0\d/);

  await user.click("link", "Actions");
  await user.click("link", "Alerts");
  assert.match((await user.download(/^Save .*\.ya?ml$/)).text, /consumergroup="ledger"/);
  const report = await user.exportReport();
  assert.match(report.shown, /ledger/);
  assert.ok(report.charts >= 2);
});
