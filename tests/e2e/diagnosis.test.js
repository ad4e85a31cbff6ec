// Finding one's way in a diagnosis: search, order, comparison, Back, and the charts by pointer, keyboard and touch.

import assert from "node:assert/strict";
import { isInView, LAPTOP, PHONE, pageTest } from "./support/browser.js";
import { describe, member, range } from "./support/describe.js";
import { example, fixture } from "./support/project.js";
import { watchLoop } from "./support/tickets.js";

const day = fixture("history/outage-then-stuck.csv");
const minute = (count) => new Date(Date.UTC(2026, 2, 2, 9, count)).toISOString().replace(".000", "");

/** `ownerOf` gives the number of the member that holds a partition in a snapshot. */
function capture(snapshots, partitions, ownerOf) {
  const row = (at, partition) => {
    const [owner, committed] = [ownerOf(partition, at), 1e6 + at * 6000];
    const end = committed + 1000 + at * 100 + partition;
    return { group: "shop", topic: "orders", partition, committed, end, ...member(`app-${owner}`, "10.0.0.1", owner) };
  };
  const table = (at) => describe(range(partitions).map((partition) => row(at, partition)));
  return range(snapshots)
    .map((at) => `${minute(at)}\n${table(at)}`)
    .join("");
}

/** From the fifth snapshot on, app-1 has lost partition 3 to app-0, and in the last it loses partition 5. */
const handOvers = (snapshots) =>
  capture(snapshots, 6, (at, when) => ((at === 3 && when >= 4) || (at === 5 && when === snapshots - 1) ? 0 : at % 2));

const lagging = (group, topic, partition, owner = partition % 20) => ({
  group,
  topic,
  partition,
  committed: 1000,
  end: 1100,
  ...member(`consumer-${group}-${owner}`, `10.0.7.${owner}`, owner),
});

const chart = (page, name) => page.locator(`[data-chart="${name}"]`);
const reading = async (figure) => (await figure.locator("output").innerText()).split("\n")[0];
const geometry = async (figure) => JSON.parse(await figure.getAttribute("data-points"));
const period = (page) => page.locator(".active-filters .chip span").allInnerTexts();
const sliders = (page) => page.getByRole("slider").evaluateAll((all) => all.map((slider) => slider.valueAsNumber));

async function stepHistory(user, step) {
  await user.page.evaluate(
    (step) =>
      new Promise((resolve) => {
        addEventListener("popstate", () => resolve(), { once: true });
        history.go(step);
      }),
    step,
  );
  await user.settled();
}

async function search(user, within, text) {
  await within.getByRole("searchbox").fill(text);
  await user.settled();
  return user.rows(within);
}

/** Where the first point whose label matches lies in the window. */
async function placeOf(figure, label) {
  const point = (await geometry(figure)).points.find((point) => label.test(point.label));
  await figure.evaluate((element) => element.scrollIntoView({ block: "center" }));
  return figure.locator("svg").evaluate((svg, { x, y }) => {
    const place = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
    return { x: place.x, y: place.y };
  }, point);
}

async function drag(user, figure, fromLabel, untilLabel) {
  const [from, until] = [await placeOf(figure, fromLabel), await placeOf(figure, untilLabel)];
  await user.page.mouse.move(from.x, from.y);
  await user.page.mouse.down();
  await user.page.mouse.move(until.x, until.y, { steps: 3 });
  await user.page.mouse.up();
  await user.settled();
}

pageTest("a partition is found however it is spelled, and never by a hidden id", async (user) => {
  const topics = ["orders", "orders-dlq", "payments", "refunds"];
  const rows = topics.flatMap((topic) => range(300).map((partition) => lagging("orders-app", topic, partition)));
  await user.addFiles({ "wide.txt": describe(rows) });
  const found = async (text) =>
    (await search(user, user.section("partitions"), text)).map((row) => `${row.Topic} ${row.Partition}`).sort();
  for (const text of [
    "orders 7",
    "orders-7",
    "orders:7",
    "orders [7]",
    "ORDERS[7]",
    "orders: 7",
    "orders-app orders 7",
  ]) {
    assert.deepEqual(await found(text), ["orders 7", "orders-dlq 7"], text);
  }
  assert.deepEqual(await found("7"), ["orders 7", "orders-dlq 7", "payments 7", "refunds 7"]);
  assert.deepEqual(await found("orders-dlq-7"), ["orders-dlq 7"]);
  assert.deepEqual(await found("pay 27 10.0.7.7"), ["payments 27"]);
  assert.deepEqual(await found("orders [300]"), []);
  assert.deepEqual(await found("7a3e"), []);
  assert.deepEqual(await found(`${rows[3].member} refunds:23`), ["refunds 23"]);
});

pageTest("names that end in numbers sort naturally, and are found as names", async (user) => {
  const names = ["audit", "etl-2", "etl-10", "Payments", ...range(10).map((index) => `zone-${index + 5}`)];
  const partitions = (name) => range(name === "audit" ? 9 : 3);
  await user.paste(describe(names.flatMap((name) => partitions(name).map((at) => lagging(name, name, at)))));
  const groups = user.section("groups");
  await user.click("button", "Group", groups);
  assert.deepEqual(
    (await user.rows(groups)).map((row) => row.Group),
    names.slice(0, 10),
  );
  const found = async (text) => (await search(user, groups, text)).map((row) => row.Group);
  assert.deepEqual(await found("audit [7]"), ["audit"]);
  assert.deepEqual(await found("payments:7"), []);
  assert.deepEqual(
    (await search(user, user.section("partitions"), "etl-2")).map((row) => row.Topic),
    ["etl-2", "etl-2", "etl-2"],
  );
});

pageTest("Back restores a comparison with its search, and a new case has neither", async (user, page) => {
  await user.addFiles({ "lag.txt": capture(8, 16, (partition) => partition % 2) });
  await user.click("link", "Compare");
  await page.getByRole("slider").first().fill("3");
  await page.getByRole("slider").last().fill("4");
  await search(user, page.locator(".live-table"), "app-1");
  const comparison = await user.reads();
  assert.match(comparison, /snapshot 4[\s\S]*snapshot 5/);
  await user.click("link", "3");
  assert.match(await user.reads(page.locator(".trail")), /orders \[3\]/);
  await stepHistory(user, -1);
  assert.equal(await user.reads(), comparison);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(history.state) + location.hash), /app/);

  await user.click("button", "Clear");
  await user.addFiles({ "other.txt": capture(8, 16, (partition) => partition % 2) });
  await user.click("link", "Compare");
  assert.deepEqual(await sliders(page), [0, 7]);
  assert.equal(await page.getByRole("searchbox").inputValue(), "");
});

pageTest("the sliders of Compare cannot cross", async (user, page) => {
  await user.paste(handOvers(8));
  await user.click("link", "Compare");
  await page.getByRole("slider").last().fill("4");
  await page.getByRole("slider").first().focus();
  await user.press("End", "ArrowRight");
  assert.deepEqual(await sliders(page), [3, 4]);
  await user.press("Tab", "Home");
  assert.deepEqual(await sliders(page), [3, 4]);
  const [row] = await user.rows(page.locator(".live-table"));
  assert.deepEqual([row["Lag before"], row["Lag after"]], ["1,300", "1,400"]);
});

pageTest("a member's comparison has the partitions that it lost", async (user, page) => {
  await user.paste(handOvers(8));
  await user.click("link", "app-1", user.section("partitions"));
  await user.click("link", "Compare");
  assert.deepEqual(
    (await user.rows(page.locator(".live-table"))).map((row) => `${row.Partition} ${row.Member}`),
    ["1 app-1", ...[3, 5].map((partition) => `${partition} app-1 on 10.0.0.1 → app-0 on 10.0.0.1`)],
  );
});

pageTest("a drag chooses the same period on every chart of snapshots", async (user, page) => {
  await user.paste(handOvers(20));
  for (const name of ["lag-over-time", "heat-map", "ownership"]) {
    await drag(user, chart(page, name), /09:06/, /09:13/);
    assert.deepEqual(await period(page), [`From ${minute(6)}`, `Until ${minute(13)}`], name);
    await stepHistory(user, -1);
  }
});

pageTest("End is the last snapshot on every chart over time, events or not", async (user, page) => {
  await user.paste(handOvers(20));
  assert.match(await user.reads(chart(page, "lag-over-time")), /Reassignment/);
  for (const name of ["lag-over-time", "rates", "heat-map", "ownership"]) {
    await chart(page, name).locator("svg").focus();
    await user.press("End");
    assert.match(await reading(chart(page, name)), /09:19/, name);
    assert.doesNotMatch(await reading(chart(page, name)), /Reassignment/);
    await user.press("Home", "Shift+End", "Enter");
    assert.deepEqual(await period(page), [`From ${minute(0)}`, `Until ${minute(19)}`], name);
    await stepHistory(user, -1);
  }
});

pageTest(
  "a chosen period is seen with its verdict, and Back and Forward undo and redo it",
  async (user, page) => {
    await user.addFiles({ "loop.txt": watchLoop() });
    const verdict = page.locator(".lead");
    const whole = await user.reads(verdict);
    await drag(user, chart(page, "lag-over-time"), /14:30/, /15:00/);
    const narrowed = await user.reads(verdict);
    assert.notEqual(narrowed, whole);
    assert.ok((await isInView(page.locator(".active-filters .chip").first())) && (await isInView(verdict)));
    assert.equal(await page.locator(":focus").innerText(), "Show the whole capture");

    await stepHistory(user, -1);
    assert.deepEqual([await period(page), await user.reads(verdict)], [[], whole]);
    assert.ok(await isInView(chart(page, "lag-over-time")));
    await stepHistory(user, 1);
    assert.equal(await user.reads(verdict), narrowed);
    await user.click("button", /^Remove Until/);
    await stepHistory(user, -1);
    assert.equal((await period(page)).length, 2);
  },
  LAPTOP,
);

pageTest("Back returns to the same group when the period had left another out", async (user, page) => {
  const early = range(3).map((at) => `${minute(at - 10)}\n${describe([lagging("early", "orders", 0)])}`);
  await user.paste(early.join("") + handOvers(20));
  await user.click("link", "shop", user.section("groups"));
  await drag(user, chart(page, "lag-over-time"), /09:06/, /09:13/);
  await stepHistory(user, -1);
  assert.deepEqual(await period(page), []);
  assert.match(await user.reads(page.locator(".trail")), /Group shop/);
});

pageTest("every snapshot of the heat map and the forecast can be read", async (user, page) => {
  await user.addFiles({ "loop.txt": watchLoop() });
  const heat = chart(page, "heat-map");
  assert.equal(new Set((await geometry(heat)).points.map(({ label }) => label.split(": lag")[0])).size, 111 * 12);
  const cell = await placeOf(heat, /14:31.*\[5\]/);
  await page.mouse.move(cell.x, cell.y);
  assert.match(await reading(heat), /14:31.*orders \[5\]: lag [\d,]+$/);
  await heat.locator("svg").focus();
  await user.press("ArrowDown", "ArrowRight");
  assert.match(await reading(heat), /14:32.*orders \[6\]/);

  const history = chart(page, "lag-over-time");
  const ahead = await placeOf(history, /forecast/);
  await page.mouse.move(ahead.x + 20, ahead.y);
  assert.match(await reading(history), /forecast lag .* likely/);
  await history.locator("svg").focus();
  await user.press("End");
  assert.match(await reading(history), /15:50.*: lag/);
  await user.press("ArrowRight");
  assert.match(await reading(history), /forecast lag/);
});

for (const colorScheme of ["light", "dark"]) {
  pageTest(
    `twelve members have twelve distinct colours in the ${colorScheme} theme`,
    async (user, page) => {
      await user.paste(capture(3, 12, (partition) => partition));
      const colours = (selector, property) =>
        chart(page, "ownership")
          .locator(selector)
          .evaluateAll((all, property) => all.map((shape) => getComputedStyle(shape)[property]), property);
      const fills = await colours("rect:not(.cursor)", "fill");
      assert.equal(fills.length, 12);
      assert.deepEqual(await colours(".legend span", "backgroundColor"), fills);
      const channels = fills.map((fill) => fill.match(/\d+/g).map(Number));
      for (const [at, one] of channels.entries()) {
        for (const other of channels.slice(at + 1)) {
          assert.ok(Math.hypot(...one.map((value, channel) => value - other[channel])) > 35, `${one} and ${other}`);
        }
      }
    },
    { colorScheme },
  );
}

pageTest(
  "on a phone no figure is cut, and chart text can be read",
  async (user, page) => {
    const long = "eu-west-1.commerce.checkout.order-events.enriched.v2";
    await user.addFiles({ "lag.txt": handOvers(8).replaceAll("orders", long).replaceAll("app-", `${long}-`) });
    for (const tab of ["Compare", "Diagnosis"]) {
      await user.click("link", tab);
      const edges = await page
        .locator("td.amount, td.number")
        .evaluateAll((cells) => cells.map((cell) => cell.getBoundingClientRect().right));
      assert.ok(edges.length > 10 && Math.max(...edges) <= 388, `${tab}: ${Math.max(...edges)}`);
    }
    const sizes = await page
      .locator(".chart text")
      .evaluateAll((all) => all.map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a));
    assert.ok(sizes.length > 10 && Math.min(...sizes) >= 12, String(Math.min(...sizes)));
  },
  PHONE,
);

pageTest(
  "a finger reads a chart, zooms by a second tap, drags a period and still scrolls",
  async (user, page) => {
    await user.addFiles({ "day.csv": day });
    const devtools = await page.context().newCDPSession(page);
    const swipe = async (from, to) => {
      const touch = (type, ...touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", from);
      for (const share of [0.3, 0.6, 1]) {
        await touch("touchMove", { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
      }
      await touch("touchEnd");
      await user.settled();
    };
    const figure = chart(page, "lag-over-time");
    const outage = await placeOf(figure, / 08:30/);
    await page.touchscreen.tap(outage.x, outage.y);
    await user.settled();
    assert.match(await user.reads(figure.locator("output")), /08:[23]\d.*lag[\s\S]*Group without members/);
    assert.deepEqual(await period(page), []);
    await page.touchscreen.tap(outage.x, outage.y);
    await user.settled();
    assert.equal((await period(page)).length, 2);
    await stepHistory(user, -1);

    await swipe(await placeOf(figure, / 10:00/), await placeOf(figure, / 18:00/));
    assert.match((await period(page)).join(), /From \S+T(09:5|10:0).*Until \S+T(17:5|18:0)/);
    await stepHistory(user, -1);

    const start = await placeOf(figure, / 10:00/);
    const top = await page.evaluate(() => scrollY);
    await swipe(start, { x: start.x + 15, y: start.y - 200 });
    await page.waitForFunction((top) => scrollY > top, top);
    assert.deepEqual(await period(page), []);
  },
  PHONE,
);

pageTest(
  "on a low screen the verdict's figures need no scrolling",
  async (user, page) => {
    await user.paste(example("drain-after-surge"));
    assert.ok(await isInView(user.section("verdict").locator(".figures").first()));
    assert.equal(await page.evaluate(() => scrollY), 0);
  },
  LAPTOP,
);

pageTest(
  "on paper every column of a table fits",
  async (user, page) => {
    await user.paste(example("retention-closing-in"));
    await page.emulateMedia({ media: "print" });
    const edges = await page
      .locator("#report table")
      .evaluateAll((tables) => tables.map((table) => table.getBoundingClientRect().right));
    assert.ok(edges.length > 1 && Math.max(...edges) <= 718, String(edges));
  },
  { viewport: { width: 718, height: 1000 } },
);
