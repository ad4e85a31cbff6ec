// Opens the built page from disk. A test fails on any request, console error or uncaught exception.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium, pageUrl } from "./launch.js";
import { scratch } from "./project.js";

export const LAPTOP = { viewport: { width: 1366, height: 650 } };
export const PHONE = { viewport: { width: 400, height: 800 }, hasTouch: true, isMobile: true };

export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });

export const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);

const browser = await launchChromium();
after(() => browser.close());

async function open(context, url, faults) {
  const page = await context.newPage();
  page.on("request", (request) => {
    const isOwn = request.url() === url || /^(blob|data):/.test(request.url());
    if (!isOwn) faults.push(`request: ${request.url()}`);
  });
  page.on("console", (message) => message.type() === "error" && faults.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => faults.push(`exception: ${error.message}`));
  await page.goto(url);
  return page;
}

/** What a user does with the page. Each step returns once the report is current. */
class User {
  constructor(page, faults) {
    this.page = page;
    this.faults = faults;
  }

  /** `waitForSelector` would soon look only twice a second, and so add a wait to every long step. */
  async settled() {
    await this.page.waitForFunction(() => document.querySelector('#report[aria-busy="false"]'), null, { polling: 10 });
  }

  copy(text) {
    return this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  }

  async paste(text) {
    await this.copy(text);
    await this.page.focus("#input");
    await this.press("ControlOrMeta+End", "ControlOrMeta+v");
  }

  async addFiles(files) {
    const payload = ([name, content]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
    await this.page.setInputFiles("#files", Object.entries(files).map(payload));
    await this.settled();
  }

  async click(role, name, within = this.page) {
    await within.getByRole(role, { name, exact: true }).first().click();
    await this.settled();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settled();
  }

  async fill(label, value) {
    const field = this.field(label);
    await field.fill(value);
    await field.blur();
    await this.settled();
  }

  async visit(route) {
    await this.page.goto(`${pageUrl}#${route}`);
    await this.settled();
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  section(id) {
    return this.page.locator(`[data-section="${id}"]`);
  }

  reads(within = this.page.locator("#report")) {
    return within.innerText();
  }

  /** The rows of a live table, each as its cells by heading. */
  rows(within) {
    return within.locator("table").evaluate((table) => {
      const [headings, ...rows] = [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent));
      return rows.map((cells) => Object.fromEntries(cells.map((text, index) => [headings[index], text])));
    });
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async download(button, press = () => this.click("button", button)) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), press()]);
    const path = join(scratch(), download.suggestedFilename());
    await download.saveAs(path);
    return { path, bytes: readFileSync(path), text: readFileSync(path, "utf8") };
  }

  async exportJson() {
    await this.click("link", "Share");
    return JSON.parse((await this.download("JSON")).text);
  }

  /** Saves the HTML report and opens it as its reader would, with scripts off. */
  async exportReport() {
    await this.click("link", "Share");
    const file = await this.download("Save the HTML report");
    const context = await browser.newContext({ javaScriptEnabled: false });
    const page = await open(context, pathToFileURL(file.path).href, this.faults);
    const seen = { shown: await page.locator("body").innerText(), charts: await page.locator("figure svg").count() };
    await context.close();
    return { ...file, ...seen };
  }
}

/** `options` are those of a context, and `args` for a browser of the test's own. */
export function pageTest(name, run, { args, ...options } = {}) {
  test(name, async (t) => {
    const own = args && (await launchChromium(args));
    t.after(() => own?.close());
    const permissions = ["clipboard-read", "clipboard-write"];
    const viewport = { width: 1440, height: 900 };
    const context = await (own ?? browser).newContext({ locale: "en-US", permissions, viewport, ...options });
    const faults = [];
    try {
      const user = new User(await open(context, pageUrl, faults), faults);
      await user.settled();
      await run(user, user.page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}
