// Takes the screenshots in docs/ from the built page: `node --import tsx tests/e2e/screenshots.js`.

import { join } from "node:path";
import { launchChromium, pageUrl } from "./support/launch.js";
import { example, root } from "./support/project.js";

const browser = await launchChromium();
for (const [locale, name] of Object.entries({ "en-US": "screenshot.png", "zh-CN": "screenshot-zh.png" })) {
  const page = await browser.newPage({ locale, viewport: { width: 1240, height: 900 } });
  await page.goto(pageUrl);
  await page.fill("#input", example("drain-after-surge"));
  await page.waitForSelector('#report[aria-busy="false"] figure');
  await page.locator("#input").evaluate((box) => [box.blur(), box.scrollTo(0, 0)]);
  const { y, height } = await page.locator("figure").first().boundingBox();
  const clip = { x: 0, y: 0, width: 1240, height: y + height + 8 };
  await page.screenshot({ path: join(root, "docs", name), fullPage: true, clip });
}
await browser.close();
