// Times the page, and a JavaScript sum of the same file, each in a fresh tab and by the tab's own clock.

import { launchChromium, pageUrl } from "../e2e/support/launch.js";

/** Closing the last tab and opening a window keep both cores busy for a while, which is no work of either side. */
const SETTLING_MS = 1200;

let browser;

async function inTab(work) {
  browser ??= await launchChromium();
  const page = await browser.newPage({ locale: "en-US" });
  page.setDefaultTimeout(120_000);
  await page.waitForTimeout(SETTLING_MS);
  try {
    return await work(page);
  } finally {
    await page.close();
  }
}

export const closeBrowser = () => browser?.close();

/** Runs in the tab: notes the time from the last user action to the frame that shows its result. */
function watch() {
  const seen = Object.assign(window, { startedAt: 0, results: [], longestTask: 0 });
  for (const type of ["change", "click", "input"])
    addEventListener(type, () => (seen.startedAt = performance.now()), true);
  new MutationObserver(([{ target }]) => {
    if (target.ariaBusy !== "false") return;
    requestAnimationFrame(() => setTimeout(() => seen.results.push(performance.now() - seen.startedAt)));
  }).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
  new PerformanceObserver((tasks) => {
    seen.longestTask = Math.max(seen.longestTask, ...tasks.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });
}

/** Waits inside the tab, since polling from outside would take the processor from what is measured. */
async function timed(page, act) {
  await act();
  return page.evaluate(async () => {
    while (window.results.length === 0) await new Promise((resolve) => setTimeout(resolve, 50));
    return window.results.splice(0).at(-1);
  });
}

async function load(page, path) {
  await page.addInitScript(watch);
  const readyMs = await timed(page, () => page.goto(pageUrl));
  const ms = await timed(page, () => page.setInputFiles("#files", path));
  await page.waitForSelector('[data-section="partitions"] tbody tr');
  return { ms, readyMs };
}

export const report = (path) => () => inTab((page) => load(page, path));

export const interaction = (path) => () =>
  inTab(async (page) => {
    await load(page, path);
    const table = page.locator('[data-section="partitions"]');
    const sorts = [];
    for (const heading of await table.locator("th button").all()) sorts.push(await timed(page, () => heading.click()));
    const filterMs = await timed(page, () => table.getByRole("searchbox").fill("service-1"));
    return { sortMs: Math.max(...sorts), filterMs, longestTask: await page.evaluate(() => window.longestTask) };
  });

async function splitAndSum() {
  const start = performance.now();
  const lags = new Map();
  for (const line of (await document.querySelector("input").files[0].text()).split("\n")) {
    const cells = line.split(/\s+/);
    const lag = Number(cells[5]);
    if (lag >= 0) lags.set(cells[0], (lags.get(cells[0]) ?? 0) + lag);
  }
  return { ms: performance.now() - start, groups: lags.size };
}

export const javascript = (path) => () =>
  inTab(async (page) => {
    await page.setContent("<input type=file>");
    await page.setInputFiles("input", path);
    return page.evaluate(splitAndSum);
  });
