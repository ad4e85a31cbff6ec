// Pasting, settings, the source view, and the fields that the report names.

import assert from "node:assert/strict";
import { hasFocus, isInView, LAPTOP, pageTest } from "./support/browser.js";
import { describe, range } from "./support/describe.js";
import { example } from "./support/project.js";
import { twoPartitions, twoPastes } from "./support/tickets.js";

const table = (group, count, lag, committed = 1000) =>
  describe(range(count).map((partition) => ({ group, topic: "orders", partition, committed, end: committed + lag })));

/** Pastes over the box's text from `start` to `end`. */
async function pasteAt(user, text, start, end = start) {
  await user.copy(text);
  await user.page.focus("#input");
  await user.page.$eval("#input", (box, span) => box.setSelectionRange(...span), [start, end]);
  await user.press("ControlOrMeta+v");
}

const lines = (user) => user.rows(user.page.locator(".lines"));

for (const [kind, text] of Object.entries({ prose: "Hi team,\nKafka is slow", "cut JSON": '{"groups": [\n{"na' })) {
  pageTest(`Source shows each line of ${kind}`, async (user) => {
    await user.paste(text);
    await user.click("link", "Source");
    const shown = await lines(user);
    assert.equal(shown.length, 2);
    assert.ok(shown.every(({ Result, Text }, at) => Result !== "" && Text.startsWith(text.split("\n")[at])));
  });
}

pageTest("Source says what a pasted picture is", async (user, page) => {
  await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(9, 9);
    canvas.getContext("2d");
    await navigator.clipboard.write([new ClipboardItem({ "image/png": await canvas.convertToBlob() })]);
  });
  await user.press("ControlOrMeta+v");
  await user.click("link", "Source");
  assert.match(await user.reads(page.locator(".part")), /picture|screenshot/);
});

pageTest("a long paste replaces the selection, and undo brings the old case back", async (user, page) => {
  await user.paste(twoPartitions);
  await pasteAt(user, table("long", 1200, 10), 0, twoPartitions.length);
  assert.equal(await page.inputValue("#input"), "");
  assert.match(await user.reads(user.section("verdict")), /12,000/);
  assert.doesNotMatch(await user.reads(), /orders-app/);
  await user.press("ControlOrMeta+z");
  assert.equal(await page.inputValue("#input"), twoPartitions);
  assert.doesNotMatch(await user.reads(), /12,000/);
});

pageTest("a long paste over a part of the box leaves the rest", async (user, page) => {
  const old = table("old", 2, 5);
  await user.paste(twoPartitions + old);
  await pasteAt(user, table("long", 1200, 10), twoPartitions.length, twoPartitions.length + old.length);
  assert.equal(await page.inputValue("#input"), twoPartitions);
  assert.match(await user.reads(), /12,000/);
});

const [first, second] = twoPastes().map((text) => text.trim());
const DATE = "2026-03-02T09:00:00Z";
const PLACES = {
  "a table in the middle of a row": [second, first.length >> 1, `${first}\n${second}`],
  "a table at the end of a middle row": [second, first.indexOf("\n", 300), `${first}\n${second}`],
  "a table after the last row": [`${second}\n\n`, first.length, `${first}\n${second}\n\n`],
  "a table before the first": [second, 0, `${second}\n${first}`],
  "a date after the last row": [DATE, first.length, `${first}\n${DATE}`],
  "a date before the header": [DATE, 0, `${DATE}\n${first}`],
  "markup and blanks": ["\n <b>a</b> &amp;\t b  \n\n c", first.length, `${first}\n\n <b>a</b> &amp;\t b  \n\n c`],
  "a few letters within a word": ["XY", 2, `GRXY${first.slice(2)}`],
};

pageTest("a paste breaks no row wherever the caret is, and is undone in one step", async (user, page) => {
  await user.paste(first);
  const report = await user.reads();
  for (const [what, [text, caret, expected]] of Object.entries(PLACES)) {
    await pasteAt(user, text, caret);
    assert.equal(await page.inputValue("#input"), expected, what);
    await user.press("ControlOrMeta+z");
    assert.equal(await page.inputValue("#input"), first, what);
    assert.equal(await user.reads(), report, what);
  }
});

pageTest("a paste outside the box is appended, and can be undone", async (user, page) => {
  const long = table("next", 750, 10).trim();
  await user.paste(first);
  await user.copy(long);
  await page.getByRole("heading").first().click();
  await user.press("ControlOrMeta+v");
  assert.equal(await page.inputValue("#input"), `${first}\n${long}`);
  await user.press("ControlOrMeta+z");
  assert.equal(await page.inputValue("#input"), first);
});

const cells = twoPartitions
  .trim()
  .split("\n")
  .map((line) => line.trim().split(/ +/));
const COPIED = {
  "a wiki's table": `<h2>Lag</h2><table>${cells.map((row) => `<tr><td><p>${row.join("</p></td><td><p>")}</p></td></tr>`).join("")}</table>`,
  "a plain table": `<table>${cells.map((row) => `<tr><td>${row.join("<td>")}`).join("")}</table>`,
  "a mail": `<p>Hi team,</p>${twoPartitions.replace(/.+/g, (line) => `<div>${line.replaceAll("  ", "&nbsp; ")}</div>`).replace("49000", "<b>49000</b>")}<p>Regards</p>`,
};

pageTest("a table or a mail is read when it is copied from another tab", async (user, page) => {
  const other = await page.context().newPage();
  for (const [what, html] of Object.entries(COPIED)) {
    await other.bringToFront();
    await other.setContent(html);
    for (const key of ["a", "c"]) await other.keyboard.press(`ControlOrMeta+${key}`);
    await page.bringToFront();
    const types = await page.evaluate(async () => (await navigator.clipboard.read())[0].types);
    assert.ok(types.includes("text/html"), what);
    await page.focus("#input");
    await user.press("ControlOrMeta+v");
    assert.match(await user.reads(user.section("verdict")), /orders-app[\s\S]*95,000/, what);
    await user.click("button", "Clear");
    await user.copy("");
  }
});

pageTest(
  "a wrong value is explained beside its field, by its label, and is not remembered",
  async (user, page) => {
    await user.paste(twoPartitions);
    await user.click("button", "Settings");
    await page.getByLabel(/^Remember/).check();
    await user.fill("Acceptable delay", "soon");
    const reason = page.locator(".field", { hasText: "Acceptable delay" }).getByRole("alert");
    assert.match(await user.reads(reason), /^“soon” is not valid for “Acceptable delay”: expected a duration/);
    assert.ok(await isInView(reason));
    assert.doesNotMatch(await user.reads(page.locator("body")), /\bsla\b/);
    assert.doesNotMatch(await page.evaluate(() => JSON.stringify({ ...localStorage })), /soon/);
    await user.fill("Acceptable delay", "5m");
    assert.match(await page.evaluate(() => JSON.stringify({ ...localStorage })), /5m/);
  },
  LAPTOP,
);

pageTest("a number may have its thousands grouped", async (user) => {
  await user.paste(twoPartitions);
  await user.click("button", "Settings");
  await user.fill("Produce rate, per second", "1,000");
  await user.fill("Consume rate, per second", "2,000");
  assert.match(await user.reads(user.section("verdict")), /Produce 1,000\/s, consume 2,000\/s/);
});

pageTest("a zone may be given by its name", async (user) => {
  await user.paste(`${DATE}\n${twoPartitions}`);
  await user.click("button", "Settings");
  await user.fill("Time zone", "Asia/Shanghai");
  await user.click("link", "Source");
  assert.match(await user.reads(), /2026-03-02 17:00:00/);
});

async function giveTimes(user, count) {
  await user.click("link", "Source");
  for (const number of range(count).map((index) => index + 1)) {
    await user.fill("Snapshot number", String(number));
    await user.fill("Its correct time", `2026-03-02 09:0${number}:00`);
    await user.click("button", "Set");
  }
}

async function snapshots(user) {
  const rows = await user.rows(user.page.locator(".part", { has: user.page.locator(".entries") }));
  return rows.map((row) => `${row["Starts at"].split(":")[0]} ${row.Time.replace(/2026-03-02 |:00 UTC/g, "")}`);
}

const [a, b, c] = [1000, 2000, 3000].map((committed) => table("g", 2, 50, committed));

pageTest("times follow their snapshots when files come and go", async (user) => {
  await user.addFiles({ a, b, c });
  await giveTimes(user, 3);
  await user.click("button", "Remove a");
  assert.deepEqual(await snapshots(user), ["b 09:02", "c 09:03"]);
  await user.addFiles({ earlier: table("g", 2, 50, 1500) });
  assert.deepEqual(await snapshots(user), ["earlier no time", "b 09:02", "c 09:03"]);
});

pageTest("times follow their snapshots when the paste is edited", async (user, page) => {
  await user.paste(a + b + c);
  await giveTimes(user, 3);
  for (const text of [a + c, a + c.replaceAll("3050", "3060").replaceAll(" 50 ", " 60 ")]) {
    await page.$eval(
      "#input",
      (box, value) => Object.assign(box, { value }).dispatchEvent(new InputEvent("input")),
      text,
    );
    await user.settled();
    assert.deepEqual(await snapshots(user), ["paste 09:01", "paste 09:03"]);
  }
});

pageTest("Source shows the next file when the one being read is removed", async (user, page) => {
  await user.addFiles({ one: table("one", 300, 5), two: table("two", 300, 5), three: table("three", 2, 5) });
  await user.click("link", "Source");
  for (const [removed, next] of [
    ["one", /^two /],
    ["two", /^three /],
  ]) {
    await user.click("button", "Next", page.locator(".part").first());
    assert.equal((await lines(user))[0].Line, "201");
    await user.click("button", `Remove ${removed}`);
    const shown = await lines(user);
    assert.equal(shown[0].Line, "1");
    assert.match(shown[2].Text, next);
  }
});

pageTest("the browser asks before a case is lost, and only then", async (user, page) => {
  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.dismiss());
  await user.click("button", "Settings");
  await page.reload();
  assert.deepEqual(asked, []);
  await user.paste(twoPartitions);
  await Promise.all([page.waitForEvent("dialog"), page.evaluate(() => void setTimeout(() => location.reload()))]);
  assert.deepEqual(asked, ["beforeunload"]);
  assert.equal(await page.inputValue("#input"), twoPartitions);
});

for (const [locale, labels] of Object.entries({
  "en-US": ["Acceptable delay", "Expected members"],
  "zh-CN": ["可接受的延迟", "预期消费者实例数"],
})) {
  pageTest(
    `what was not checked links to the field that it needs (${locale})`,
    async (user) => {
      await user.paste(example("hot-partition"));
      for (const label of labels) {
        await user.click("link", label, user.section("unchecked"));
        assert.ok(await hasFocus(user.field(label)), label);
        assert.ok(await isInView(user.field(label)), label);
      }
      assert.match(await user.reads(user.section("unchecked")), /--describe --members/);
    },
    { locale, ...LAPTOP },
  );
}

pageTest("an action's error and the runbook lead to fields on other tabs", async (user, page) => {
  await user.paste(twoPartitions);
  await user.visit("actions/capture");
  await user.fill("Gap between samples", "often");
  await user.click("link", "Gap between samples", page.getByRole("alert"));
  assert.ok(await hasFocus(user.field("Gap between samples")));
  await user.visit("runbook/falling-behind");
  await user.click("link", "Deadline");
  assert.ok(await hasFocus(user.field("Deadline")));
});

const COMMAND_WORDS =
  /laglens [a-z]|--(sla|zone|interval|exclude|columns|encoding|skip|deadline|speed|cluster)\b|--[a-z]+-(rate|members)\b|\b(sla =|skew-ratio|stall-after|commit-interval|snapshot-time|date-order|bare-offsets|file-times)|[\ufdd0\ufdd1]/;

const INPUTS = {
  "one snapshot": twoPartitions,
  "a stuck partition": example("stuck-partition"),
  "doubtful input": `03/04/2026 09:00:00\n${first}\n\n${second}\n\norders:0:15\n`,
};

for (const [what, text] of Object.entries(INPUTS)) {
  pageTest(`no view of ${what} names a flag or a setting of the command`, async (user, page) => {
    await user.paste(text);
    await user.click("link", "Share");
    await user.fill("Set groups aside", "none-*");
    await user.click("button", "Set");
    await user.click("button", "Settings");
    for (const language of ["中文", "English"]) {
      await user.click("button", language);
      for (const route of ["", "source", "actions", "actions/capture", "actions/plan", "actions/alerts"]) {
        await user.visit(route);
        const shown = await page.locator("main").textContent();
        assert.doesNotMatch(shown, COMMAND_WORDS, `#${route}`);
      }
      assert.ok((await page.locator("#report a[href^='#field/']").count()) > 0);
    }
    assert.doesNotMatch((await user.download("Save kafka-lag-rules.yml")).text, COMMAND_WORDS);
  });
}

pageTest("a name that looks like a flag stays as it is", async (user) => {
  await user.paste(table("x--sla", 2, 50_000));
  assert.match(await user.reads(user.section("verdict")), /x--sla/);
  assert.match((await user.exportReport()).shown, /state the limit with --sla|--expect-members|--interval/);
});
