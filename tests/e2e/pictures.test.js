// Saved charts, opened as their reader would: alone, without the page's styles.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { pageTest } from "./support/browser.js";
import { example } from "./support/project.js";

/** Runs in a blank page. Gives each picture's size and colours, and the share of pixels in which the two differ. */
async function compare(addresses) {
  const images = addresses.map((src) => Object.assign(new Image(), { src }));
  await Promise.all(images.map((image) => image.decode()));
  const [, { width, height }] = images;
  const [svg, png] = images.map((image) => {
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(image, 0, 0, width, height);
    return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
  });
  const colour = (pixel) => `rgb(${pixel & 255}, ${(pixel >> 8) & 255}, ${(pixel >> 16) & 255})`;
  return {
    scale: [width / images[0].width, height / images[0].height],
    isOpaque: png.every((pixel) => pixel >>> 24 === 255),
    background: colour(png[0]),
    colours: [...new Set(png)].map(colour),
    drawn: png.filter((pixel) => pixel !== png[0]).length / png.length,
    different: png.filter((pixel, at) => pixel !== svg[at]).length / png.length,
  };
}

/** Runs in the opened SVG file. */
function readTexts() {
  const frame = document.documentElement.getBoundingClientRect();
  return [...document.querySelectorAll("text")].map((text) => {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    const isInside = left >= frame.left && right <= frame.right && top >= frame.top && bottom <= frame.bottom;
    return { text: text.textContent.trim(), isInside };
  });
}

async function checkCharts(user, page, saveAs) {
  const figures = await page.locator("figure.chart").all();
  assert.ok(figures.length > 0);
  const texts = [];
  for (const figure of figures) {
    const save = (format) => user.download("", () => user.click("button", saveAs(format), figure));
    const [svg, png] = [await save("SVG"), await save("PNG")];
    assert.doesNotMatch(svg.text, /<script|<foreignObject|href=|var\(--/);

    const reader = await page.context().newPage();
    const addresses = [`svg+xml;base64,${svg.bytes.toString("base64")}`, `png;base64,${png.bytes.toString("base64")}`];
    const seen = await reader.evaluate(
      compare,
      addresses.map((address) => `data:image/${address}`),
    );
    await reader.goto(pathToFileURL(svg.path).href);
    const written = await reader.evaluate(readTexts);
    await reader.close();

    assert.deepEqual(
      written.filter(({ isInside }) => !isInside),
      [],
      "text is cut off",
    );
    const all = written.map(({ text }) => text).join("");
    for (const text of await figure.locator("figcaption > *, .legend li, svg text").allTextContents()) {
      assert.ok(all.replace(/\s/g, "").includes(text.replace(/\s/g, "")), text);
    }
    assert.deepEqual(seen.scale, [2, 2]);
    assert.ok(seen.isOpaque && seen.drawn > 0.01 && seen.different < 0.02, JSON.stringify({ ...seen, colours: [] }));
    assert.equal(seen.background, await figure.evaluate((element) => getComputedStyle(element).backgroundColor));
    const lines = await figure
      .locator("svg polyline")
      .evaluateAll((all) => all.map((line) => getComputedStyle(line).stroke));
    assert.ok(lines.length === 0 || lines.some((line) => seen.colours.includes(line)));
    texts.push(svg.text);
  }
  return texts.join("");
}

const english = (format) => `Save the chart as ${format}`;

pageTest("saved charts show what the screen does", async (user, page) => {
  await user.paste(example("drain-after-surge"));
  await checkCharts(user, page, english);
});

pageTest(
  "saved charts keep Chinese text and the dark theme",
  async (user, page) => {
    await user.paste(example("stuck-partition"));
    assert.match(await checkCharts(user, page, (format) => `将图表保存为 ${format}`), /积压/);
  },
  { locale: "zh-CN", colorScheme: "dark" },
);

pageTest("saved charts keep long names whole and as text, and none when anonymized", async (user, page) => {
  await user.paste(
    example("hot-partition").replaceAll(/\b(?=search-loader|quotes\.feed)/g, `zqx<b>&${"W".repeat(90)}`),
  );
  assert.match(await checkCharts(user, page, english), /zqx&lt;b&gt;&amp;/);
  await user.click("link", "Share");
  await page.getByLabel(/^Anonymize/).check();
  await user.click("link", "Diagnosis");
  assert.doesNotMatch(await checkCharts(user, page, english), /zqx/);
});
