// axe on every view in both languages and themes, a phone's width, and the keyboard alone.

import assert from "node:assert/strict";
import axe from "axe-core";
import { hasFocus, pageTest } from "./support/browser.js";
import { example } from "./support/project.js";

const ROUTES = [
  ...["", "group/0", "topic/0", "member/0/0", "partition/0", "compare", "line/4", "share"],
  ...["actions", "actions/capture", "actions/plan", "actions/reset-plan", "actions/alerts"],
  ...["runbook", "runbook/glossary", "runbook/hot-partition", "about"],
];

async function violations(page) {
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
}

/** Calls `check` on the empty page, on a refusal with the settings open, and on each view of a case. */
async function tour(user, check) {
  await check("empty");
  await user.paste("hello\n");
  await user.page.click(".input [aria-expanded]");
  await check("settings");
  await user.page.click(".input [aria-expanded]");
  await user.paste(example("hot-partition") + example("stuck-partition"));
  for (const route of ROUTES) {
    await user.visit(route);
    assert.ok(await user.page.locator("#report .part").count(), `#${route} shows nothing`);
    await check(`#${route}`);
  }
}

for (const locale of ["en-US", "zh-CN"]) {
  for (const colorScheme of ["light", "dark"]) {
    pageTest(
      `axe finds nothing in ${locale}, ${colorScheme}`,
      async (user, page) => {
        await page.evaluate(axe.source);
        const found = [];
        await tour(user, async (view) => found.push(...(await violations(page)).map((text) => `${view} ${text}`)));
        assert.deepEqual(found, []);
      },
      { locale, colorScheme },
    );
  }

  pageTest(
    `no view is wider than a phone in ${locale}`,
    (user, page) =>
      tour(user, async (view) =>
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400, view),
      ),
    { locale, viewport: { width: 400, height: 800 } },
  );
}

pageTest("the keyboard alone goes from an example to a saved report", async (user, page) => {
  async function tabTo(target, key = "Tab") {
    for (let presses = 0; presses < 150; presses++) {
      await page.keyboard.press(key);
      if (await hasFocus(target.first())) return;
    }
    assert.fail(`${target} cannot be reached`);
  }

  await tabTo(page.getByRole("button", { name: /Hot partition/ }));
  await user.press("Enter");

  const chart = page.locator("figure.chart").first();
  await tabTo(chart.locator("> svg, svg[tabindex]"));
  await user.press("Home");
  const { points } = JSON.parse(await chart.getAttribute("data-points"));
  assert.equal((await chart.locator("output").innerText()).split("\n")[0], points[0].label);

  await tabTo(user.section("partitions").getByRole("button", { name: "Partition" }));
  await user.press("Enter");
  assert.equal((await user.rows(user.section("partitions")))[0].Partition, "0");

  await tabTo(page.getByRole("link", { name: "Share" }), "Shift+Tab");
  await user.press("Enter");
  await tabTo(page.getByRole("button", { name: "Save the HTML report" }));
  const [download] = await Promise.all([page.waitForEvent("download"), user.press("Enter")]);
  assert.equal(download.suggestedFilename(), "laglens-report.html");
});
