// What leaves the page is what the screen shows, belongs to one case, and holds no name when anonymized.

import assert from "node:assert/strict";
import { pageTest } from "./support/browser.js";
import { describe, member } from "./support/describe.js";
import { laglens } from "./support/project.js";
import { twoPartitions, twoPastes } from "./support/tickets.js";

const row = (group, lag, owner = {}) => ({
  group,
  topic: "zqx-orders",
  partition: 0,
  committed: 1000,
  end: 1000 + lag,
  ...owner,
});
const COMMAND = "$ kafka-consumer-groups.sh --bootstrap-server mq1.zqxcorp.com:9092 --describe --all-groups";
const ticket =
  COMMAND + describe([row("zqx-billing", 478_000, member("zqx-ledger-1", "10.9.8.7", 1)), row("zqx-audit", 2500)]);

const preview = (user) => user.field("Preview as text").inputValue();

async function openAction(user, name) {
  await user.click("link", "Actions");
  await user.click("link", name);
  const connection = user.page.getByText("How the customer reaches Kafka");
  if (await connection.count()) await connection.click();
}

async function choose(user, label, option) {
  await user.field(label).selectOption({ label: option });
  await user.settled();
}

async function anonymize(user) {
  await user.click("link", "Share");
  await user.page.getByLabel(/^Anonymize/).check();
  await user.settled();
}

/** The open action as it is shown, copied and saved. */
async function handedOut(user) {
  const texts = [await user.reads(user.page.locator(".report"))];
  await user.click("button", "Copy as text");
  await user.page.getByRole("button", { name: "Copied" }).waitFor();
  texts.push(await user.clipboard());
  for (const name of await user.page.getByRole("button", { name: /^Save \S+$/ }).allInnerTexts()) {
    texts.push((await user.download(name)).text);
  }
  assert.ok(texts.length > 2);
  return texts.join("\n");
}

/** As on a touch screen, where the focus stays in the field. */
const tap = (user, name) => user.page.getByRole("button", { name }).first().dispatchEvent("click");

pageTest("no name that was typed or read is in anything anonymized", async (user) => {
  const typed = {
    "Bootstrap server": "edge.zqxnet.io:9094",
    "Client settings file": "/etc/zqx/client.properties",
    "Folder of Kafka’s tools": "/opt/zqx/bin",
    Pod: "zqx-kafka-0",
    Namespace: "zqx-prod",
  };
  await user.paste(ticket);
  await openAction(user, "Capture");
  await choose(user, "Shell", "kubectl exec");
  for (const [label, value] of Object.entries(typed)) await user.fill(label, value);
  await openAction(user, "Alerts");
  await user.fill("Extra label to match", "job=zqx-exporter");
  await openAction(user, "Reset plan");
  await user.fill("Skip one record", "zqx-orders:0");
  await user.click("link", "Share");
  await user.fill("Title", "Zqxcorp: zqx-billing");
  await user.fill("Your notes", "The consumer zqx-ledger uses mq1.zqxcorp.com or edge.zqxnet.io, in zqx-prod.");
  await anonymize(user);
  await openAction(user, "Capture");
  await user.fill("Container", "zqx-main");

  let all = "";
  for (const name of ["Capture", "Plan", "Reset plan", "Alerts"]) {
    await openAction(user, name);
    all += await handedOut(user);
  }
  const report = await user.exportReport();
  all += report.shown + laglens(["parse", report.path]);
  for (const name of ["Markdown", "Text", "JSON", "Partitions as CSV", "Incidents as CSV", "Offsets as JSON"]) {
    all += (await user.download(name)).text;
  }
  assert.doesNotMatch(all, /zqx|10\.9\.8\.7/i);
  assert.match(report.shown, /The consumer clientA uses host[A-Z] or host[A-Z], in namespaceA\./);
  const mapping = (await user.download("Save the name mapping")).text.split(/\r?\n/).map((line) => line.split(","));
  for (const value of [...Object.values(typed), "zqx-main", "zqx-exporter"]) {
    const [, pseudonym] = mapping.find(([, , original]) => original === value) ?? assert.fail(value);
    assert.ok(all.includes(pseudonym), value);
  }
});

pageTest("the mapping holds a group that only the notes still name", async (user, page) => {
  await user.paste(ticket);
  await user.click("link", "Share");
  await user.fill("Your notes", "Compare with zqx-audit.");
  await page.getByLabel("zqx-billing").check();
  await user.click("button", "Keep only these groups");
  await anonymize(user);
  const [, pseudonym] = (await preview(user)).match(/Compare with (\w+)\./);
  assert.ok((await user.download("Save the name mapping")).text.includes(`,${pseudonym},zqx-audit`));
});

pageTest("an alert's label takes PromQL's own forms, and any other is explained", async (user, page) => {
  await user.paste(twoPartitions);
  await openAction(user, "Alerts");
  const forms = {
    'job="kafka"': /job="kafka"[,}]/,
    "job=kafka,env=prod": /job="kafka", ?env="prod"/,
    "job=~kafka.*": /job=~"kafka\.\*"/,
  };
  for (const [typed, matcher] of Object.entries(forms)) {
    await user.fill("Extra label to match", typed);
    assert.match((await user.download("Save kafka-lag-rules.yml")).text, matcher);
  }
  await user.fill("Extra label to match", "the kafka job");
  assert.match(await user.reads(page.getByRole("alert")), /job=/);
});

pageTest("what stands in a field is saved and copied, though the field was not left", async (user, page) => {
  await user.paste(twoPartitions);
  await openAction(user, "Capture");
  await user.field("Bootstrap server").fill("tapped:9092");
  assert.match((await user.download("", () => tap(user, /^Save /))).text, /tapped:9092/);
  await user.field("Bootstrap server").fill("clicked:9092");
  const click = () => page.getByRole("button", { name: /^Save / }).click();
  assert.match((await user.download("", click)).text, /clicked:9092/);
  await user.field("Bootstrap server").fill("copied:9092");
  await tap(user, "Copy as text");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.match(await user.clipboard(), /copied:9092/);
  await user.click("link", "Share");
  await user.field("Your notes").fill("Typed last.");
  assert.match((await user.download("", () => tap(user, "Save the HTML report"))).text, /Typed last\./);
});

pageTest("what is emptied in a reopened report is gone from the next", async (user) => {
  const typed = { Title: "Ticket zqx", "Your notes": "Ask zqx.", "Expected members": "77" };
  await user.paste(twoPartitions);
  await user.click("button", "Settings");
  await user.click("link", "Share");
  for (const [label, value] of Object.entries(typed)) await user.fill(label, value);
  const first = await user.exportReport();
  await user.click("button", "Clear");
  await user.addFiles({ "report.html": first.bytes });
  await user.click("link", "Share");
  for (const [label, value] of Object.entries(typed)) {
    assert.equal(await user.field(label).inputValue(), value);
    await user.fill(label, "");
    assert.equal(await user.field(label).inputValue(), "");
  }
  const second = await user.exportReport();
  assert.doesNotMatch(second.shown + laglens(["parse", second.path]), /zqx|expect-members(",| =)/);
});

pageTest("a reset plan stays with its group, and the choice of data stays too", async (user, page) => {
  const plan = () => user.reads(page.locator(".report"));
  await user.paste(ticket);
  await openAction(user, "Reset plan");
  await choose(user, "Group", "zqx-audit");
  await user.fill("Reset to", "latest");
  const before = await plan();
  assert.match(before, /2,500/);
  await user.click("link", "Share");
  await page.getByLabel(/^Include the data/).uncheck();
  await user.click("link", "Diagnosis");
  await user.click("link", "zqx-billing", user.section("groups"));
  await openAction(user, "Reset plan");
  assert.equal(await plan(), before);

  await anonymize(user);
  assert.equal(await page.getByLabel(/^Include the data/).isChecked(), false);
  await openAction(user, "Reset plan");
  assert.match(await plan(), /2,500/);

  await user.click("link", "Share");
  await user.field("Set groups aside").fill("*audit");
  await user.press("Enter");
  await openAction(user, "Reset plan");
  assert.match(await user.reads(page.getByRole("alert")), /no longer in the case/);
  assert.doesNotMatch(await user.reads(), /--execute/);
});

pageTest("a reset plan for the group that was offered does not follow the drill-down", async (user, page) => {
  await user.paste(ticket);
  await user.click("link", "zqx-audit", user.section("groups"));
  await openAction(user, "Reset plan");
  await user.fill("Reset to", "latest");
  await user.visit("");
  await openAction(user, "Reset plan");
  assert.match(await user.reads(page.locator(".report")), /2,500/);
});

const CASE_FIELDS = {
  Title: "First zqx",
  "Your notes": "About zqx",
  "Gap between snapshots": "77s",
  "Expected members": "9",
};

async function fillCase(user) {
  await user.click("button", "Settings");
  await user.fill("Stalled after", "9m");
  await user.fill("Its cluster", "zqx-half-typed");
  await openAction(user, "Capture");
  await user.fill("Bootstrap server", "zqx:9092");
  await user.click("link", "Share");
  for (const [label, value] of Object.entries(CASE_FIELDS)) await user.fill(label, value);
  await user.page.getByLabel(/^Include the data/).uncheck();
}

async function overwrite(user, text) {
  await user.copy(text);
  await user.page.focus("#input");
  await user.press("ControlOrMeta+a", "ControlOrMeta+v");
}

const ENDINGS = {
  "emptying the box": (user) => user.page.fill("#input", "").then(() => user.paste(twoPartitions)),
  "overwriting the box": (user) => overwrite(user, twoPartitions),
  Clear: (user) => user.click("button", "Clear").then(() => user.paste(twoPartitions)),
  async "removing the last file"(user) {
    await user.addFiles({ "more.txt": ticket });
    await user.page.fill("#input", "");
    await user.settled();
    assert.equal(await user.field("Title").inputValue(), CASE_FIELDS.Title);
    await user.click("button", "Remove more.txt");
    await user.paste(twoPartitions);
  },
};

for (const [ending, end] of Object.entries(ENDINGS)) {
  pageTest(`a new case starts clean after ${ending}`, async (user, page) => {
    await user.paste(ticket);
    await fillCase(user);
    await end(user);
    await user.click("link", "Share");
    for (const label of [...Object.keys(CASE_FIELDS), "Its cluster"]) {
      assert.equal(await user.field(label).inputValue(), "", label);
    }
    assert.equal(await user.field("Stalled after").inputValue(), "9m");
    assert.ok(await page.getByLabel(/^Include the data/).isChecked());
    assert.doesNotMatch((await preview(user)) + (await page.title()), /zqx|missing-members/);
    await openAction(user, "Capture");
    assert.doesNotMatch(await handedOut(user), /zqx/);
  });
}

pageTest("a case goes on when its capture grows, and undo brings back one that was overwritten", async (user) => {
  const [first, second] = twoPastes();
  const notes = () => user.click("link", "Share").then(() => user.field("Your notes").inputValue());
  await user.paste(first);
  await fillCase(user);
  await overwrite(user, first + second);
  assert.equal(await notes(), "About zqx");
  await overwrite(user, twoPartitions);
  await user.press("ControlOrMeta+z");
  assert.equal(await notes(), "About zqx");
});

pageTest("a reopened report keeps the broker's address, unless it was anonymized", async (user) => {
  const reopened = async (report) => {
    await user.click("button", "Clear");
    await user.addFiles({ "report.html": report.bytes });
    await openAction(user, "Capture");
    return handedOut(user);
  };
  await user.paste(ticket);
  const plain = await user.exportReport();
  await anonymize(user);
  assert.doesNotMatch(await reopened(await user.exportReport()), /zqx/);
  assert.match(await reopened(plain), /mq1\.zqxcorp\.com:9092/);
});

pageTest("a real capture that is added to an anonymized report gets a warning", async (user) => {
  const [first, second] = twoPastes();
  await user.paste(first);
  await anonymize(user);
  const report = await user.exportReport();
  await user.click("button", "Clear");
  await user.addFiles({ "report.html": report.bytes });
  assert.doesNotMatch(await user.reads(), /count as two/);
  await user.paste(second);
  assert.match(await user.reads(), /anonymized report.*one group may count as two/);
});
