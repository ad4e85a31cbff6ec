// Zooming to an incident and back, by pointer and by keyboard.

import assert from "node:assert/strict";
import { isInView, pageTest } from "./support/browser.js";
import { fixture } from "./support/project.js";

/** The members are away from 08:00 to 09:00, and partition 2 is stuck from 16:00 on. */
const day = fixture("history/outage-then-stuck.csv");
const [OUTAGE, STUCK] = ["Group without members", "Stuck partition"];
const WAY_BACK = "Show the whole capture";

const causes = async (user) => (await user.rows(user.section("incidents"))).map((row) => row.Cause);

pageTest("an incident in the table zooms by keyboard, and Enter leads back", async (user, page) => {
  await user.addFiles({ "day.csv": day });
  assert.deepEqual(await causes(user), [OUTAGE, STUCK]);
  await user.section("incidents").getByRole("button").first().focus();
  await user.press("Enter");
  assert.deepEqual(await causes(user), [OUTAGE]);
  assert.ok(await isInView(page.getByRole("button", { name: WAY_BACK })));
  assert.ok(await isInView(page.locator(".lead")));
  await user.press("Enter");
  assert.deepEqual(await causes(user), [OUTAGE, STUCK]);
});

pageTest(
  "an incident on a chart zooms by a click or by Enter, and the rest of the chart does not",
  async (user, page) => {
    await user.addFiles({ "day.csv": day });
    const clickAt = async (name, share) => {
      const svg = page.locator(`[data-chart="${name}"] svg`);
      const { width, height } = await svg.boundingBox();
      await svg.click({ position: { x: width * share, y: height / 2 } });
      await user.settled();
    };
    await clickAt("lag-over-time", 0.6);
    assert.deepEqual(await causes(user), [OUTAGE, STUCK]);
    await clickAt("rates", 0.9);
    assert.deepEqual(await causes(user), [STUCK]);
    await user.click("button", WAY_BACK);

    const chart = page.locator('[data-chart="lag-over-time"]');
    await chart.locator("svg").focus();
    await user.press("Home", ...Array(5).fill("PageDown"));
    assert.match(await chart.locator("output").innerText(), new RegExp(`Incident: ${OUTAGE}`));
    await user.press("Enter");
    assert.deepEqual(await causes(user), [OUTAGE]);
  },
);

pageTest("among several groups, a zoom opens the incident's group", async (user, page) => {
  await user.addFiles({ "billing.csv": day + day.slice(day.indexOf("\n") + 1).replaceAll("billing", "audit") });
  const row = user.section("incidents").getByRole("row").filter({ hasText: "audit" }).first();
  await row.getByRole("button").click();
  await user.settled();
  assert.match(await user.reads(page.locator(".trail")), /audit/);
  assert.deepEqual(await causes(user), [OUTAGE]);
});

pageTest(
  "on a phone every figure of an incident is in sight, and the list saves as CSV",
  async (user) => {
    await user.addFiles({ "day.csv": day });
    const table = user.section("incidents").getByRole("group");
    assert.ok(await table.evaluate(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth));
    await user.click("link", "Share");
    assert.match((await user.download("Incidents as CSV")).text, /no-members.*\n.*stuck-partition/);
  },
  { viewport: { width: 400, height: 800 } },
);
