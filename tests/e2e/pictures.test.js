// Saved charts, opened as their reader would: alone, without the page's styles.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { pageTest } from "./support/browser.js";
import { example } from "./support/project.js";

/** Runs in a blank page. Describes the PNG, and gives the share of its pixels that differ from the SVG's. */
async function compare({ addresses, lineColours }) {
  const images = addresses.map((src) => Object.assign(new Image(), { src }));
  await Promise.all(images.map((image) => image.decode()));
  const [, { width, height }] = images;
  const [svg, png] = images.map((image) => {
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    context.drawImage(image, 0, 0, width, height);
    return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
  });
  // One plain loop, since a picture has millions of pixels.
  let [isOpaque, drawn, different] = [true, 0, 0];
  for (let at = 0; at < png.length; at++) {
    isOpaque &&= png[at] >>> 24 === 255;
    if (png[at] !== png[0]) drawn++;
    if (png[at] !== svg[at]) different++;
  }
  const asPixel = (colour) => new Uint32Array(Uint8Array.of(...colour.match(/\d+/g).slice(0, 3), 255).buffer)[0];
  return {
    scale: [width / images[0].width, height / images[0].height],
    isOpaque,
    background: `rgb(${new Uint8Array(png.buffer, 0, 3).join(", ")})`,
    hasLineColour: lineColours.some((colour) => png.includes(asPixel(colour))),
    drawn: drawn / png.length,
    different: different / png.length,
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
  // All are saved first: once another tab is in front, each click in the page takes over a second.
  const saved = [];
  for (const figure of figures) {
    const save = (format) => user.download("", () => user.click("button", saveAs(format), figure));
    saved.push({ figure, svg: await save("SVG"), png: await save("PNG") });
  }

  const [pixelReader, svgReader] = [await page.context().newPage(), await page.context().newPage()];
  let lineCharts = 0;
  for (const { figure, svg, png } of saved) {
    assert.doesNotMatch(svg.text, /<script|<foreignObject|href=|var\(--/);

    const lineColours = await figure
      .locator("svg polyline")
      .evaluateAll((all) => all.map((line) => getComputedStyle(line).stroke));
    const address = (type, { bytes }) => `data:image/${type};base64,${bytes.toString("base64")}`;
    const addresses = [address("svg+xml", svg), address("png", png)];
    const seen = await pixelReader.evaluate(compare, { addresses, lineColours });
    await svgReader.goto(pathToFileURL(svg.path).href);
    const written = await svgReader.evaluate(readTexts);

    assert.deepEqual(
      written.filter(({ isInside }) => !isInside),
      [],
      "text is cut off",
    );
    const all = written.map(({ text }) => text).join("");
    const onScreen = await figure.locator("figcaption > *, .legend li, svg text").allTextContents();
    assert.ok(onScreen.length > 1);
    for (const text of onScreen) {
      assert.ok(all.replace(/\s/g, "").includes(text.replace(/\s/g, "")), text);
    }
    assert.deepEqual(seen.scale, [2, 2]);
    assert.ok(seen.isOpaque && seen.drawn > 0.01 && seen.different < 0.02, JSON.stringify(seen));
    assert.equal(seen.background, await figure.evaluate((element) => getComputedStyle(element).backgroundColor));
    assert.equal(seen.hasLineColour, lineColours.length > 0);
    if (seen.hasLineColour) lineCharts++;
  }
  assert.ok(lineCharts > 0);
  await Promise.all([pixelReader.close(), svgReader.close()]);
  return saved.map(({ svg }) => svg.text).join("");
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
