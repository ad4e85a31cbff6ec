// Bad input, long work, a dying worker, and what the page keeps.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pageTest } from "./support/browser.js";
import { example, scratch } from "./support/project.js";
import { twoPartitions } from "./support/tickets.js";

/** Makes the present worker hang on its next read of a file, as a very long analysis would. */
function stall(page) {
  return page.workers()[0].evaluate(() => {
    Blob.prototype.stream = () => {
      for (;;);
    };
  });
}

pageTest("prose gets advice and stays in the box", async (user, page) => {
  await user.paste("Kafka is slow, please help");
  assert.match(await user.reads(page.getByRole("alert")), /kafka-consumer-groups/);
  assert.equal(await page.inputValue("#input"), "Kafka is slow, please help");
  await user.click("button", "中文");
  assert.match(await user.reads(page.getByRole("alert")), /\p{Script=Han}/u);
});

pageTest("a picture is named as one", async (user, page) => {
  await user.addFiles({ "lag.png": await page.screenshot() });
  assert.match(await user.reads(page.getByRole("alert")), /picture/);
});

pageTest("a wrong setting is marked, and the case returns when it is corrected", async (user, page) => {
  await user.paste(twoPartitions);
  await user.click("button", "Settings");
  await user.fill("Acceptable delay", "soon");
  assert.match(await user.reads(page.getByRole("alert")), /“soon”/);
  assert.equal(await page.getByLabel("Acceptable delay").getAttribute("aria-invalid"), "true");
  await user.fill("Acceptable delay", "5m");
  assert.match(await user.reads(), /95,000/);
});

pageTest("long work can be cancelled and started again", async (user, page) => {
  await stall(page);
  await page.fill("#input", twoPartitions);
  await page.getByRole("progressbar").waitFor();
  assert.equal(await page.getAttribute("#report", "aria-busy"), "true");
  await user.click("button", "Cancel");
  assert.match(await user.reads(), /cancelled/);
  await user.click("button", "Analyse again");
  assert.match(await user.reads(), /95,000/);
});

pageTest("new input overtakes a slow analysis", async (user, page) => {
  await stall(page);
  await page.fill("#input", example("one-snapshot"));
  await page.getByRole("progressbar").waitFor();
  await page.fill("#input", twoPartitions);
  await user.settled();
  assert.match(await user.reads(user.section("verdict")), /95,000/);
});

pageTest("a worker that dies is reported and replaced, and the input is kept", async (user, page) => {
  await page.workers()[0].evaluate(() => {
    Blob.prototype.stream = () => {
      throw new WebAssembly.RuntimeError("memory access out of bounds");
    };
  });
  await user.paste(twoPartitions);
  assert.match(await user.reads(page.getByRole("alert")), /stopped unexpectedly and was restarted/);
  assert.match(await user.reads(user.section("verdict")), /95,000/);
  assert.equal(await page.inputValue("#input"), twoPartitions);
});

pageTest("a file that ends early is refused, and not analysed in part", async (user, page) => {
  await page.workers()[0].evaluate(() => {
    const { stream } = Blob.prototype;
    Blob.prototype.stream = function () {
      return stream.call(this.slice(0, this.size - 1));
    };
  });
  await user.addFiles({ "lag.txt": twoPartitions });
  assert.match(await user.reads(page.getByRole("alert")), /lag\.txt/);
  assert.doesNotMatch(await user.reads(), /95,000/);
});

pageTest("a browser without the quick ways to unpack and to read gives the same report", async (user, page) => {
  await page.addInitScript(() => {
    const older = `delete Uint8Array.fromBase64;
      const { stream } = Blob.prototype;
      Blob.prototype.stream = function () { return stream.call(this).pipeThrough(new TransformStream()); };`;
    const { createObjectURL } = URL;
    URL.createObjectURL = (script) => createObjectURL(new Blob([older, script], { type: script.type }));
  });
  await page.reload();
  await user.paste(twoPartitions);
  assert.match(await user.reads(user.section("verdict")), /95,000/);
  assert.equal(await page.workers()[0].evaluate(() => "fromBase64" in Uint8Array), false);
});

pageTest("after a crash the view, the settings and the exports go on", async (user, page) => {
  await user.paste(twoPartitions);
  await user.click("button", "Settings");
  await user.fill("Expected members", "7");
  await user.click("link", "Source");
  await page.workers()[0].evaluate(() => void setTimeout(() => reportError(new Error("gone"))));
  await page.getByRole("alert").waitFor();
  await user.settled();
  assert.match(await user.reads(), /restarted[\s\S]*orders-app/);
  assert.match((await user.exportReport()).shown, /95,000[\s\S]*expect-members = 7/);
});

pageTest(
  "running out of memory is said in plain words, and less input then works",
  async (user, page) => {
    await user.paste(twoPartitions);
    // Playwright takes seconds to send the browser so large a buffer.
    const huge = join(scratch(), "huge.txt");
    writeFileSync(huge, Buffer.alloc(40 << 20, "x\n"));
    await page.setInputFiles("#files", huge);
    await user.settled();
    const said = await user.reads(page.getByRole("alert"));
    assert.match(said, /ran out of memory.*input is kept.*Remove some files/);
    assert.doesNotMatch(said, /RuntimeError|unreachable/);
    assert.equal(await page.inputValue("#input"), twoPartitions);
    await user.click("button", "Remove huge.txt");
    assert.match(await user.reads(user.section("verdict")), /95,000/);
  },
  // 32 MB
  { args: ["--js-flags=--wasm-max-mem-pages=512"] },
);

pageTest("a worker that keeps dying is not restarted for ever", async (user, page) => {
  await page.addInitScript(() => {
    const dying = URL.createObjectURL(new Blob(["throw new Error('no memory')"]));
    window.Worker = Worker.bind(null, dying, {});
  });
  await page.reload();
  await user.settled();
  assert.match(await user.reads(page.getByRole("alert")), /stopped twice.*no memory/);
});

pageTest("nothing is stored unless the user asks, and never the input", async (user, page) => {
  const stored = () =>
    page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie]));
  await user.paste(twoPartitions);
  await page.getByLabel("Theme", { exact: true }).selectOption("dark");
  await user.click("button", "Settings");
  await user.fill("Acceptable delay", "7m");
  assert.equal(await stored(), '[{},{},""]');
  await page.getByLabel(/^Remember/).check();
  assert.doesNotMatch(await stored(), /orders/);
  await page.reload();
  await user.click("button", "Settings");
  assert.equal(await page.inputValue("#input"), "");
  assert.equal(await page.getByLabel("Acceptable delay").inputValue(), "7m");
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  await page.getByLabel(/^Remember/).uncheck();
  assert.equal(await stored(), '[{},{},""]');
});

pageTest("the policy forbids requests, and the page names its version and licences", async (user, page) => {
  const policy = await page.getAttribute('meta[http-equiv="Content-Security-Policy"]', "content");
  assert.match(policy, /^default-src 'none';/);
  assert.doesNotMatch(policy, /connect-src|https?:|\*/);
  await user.click("link", "About");
  assert.match(await user.reads(), /LagLens \d+\.\d+\.\d+/);
  assert.match(await page.getByLabel("Licences").inputValue(), /== nom [\s\S]*== plotters [\s\S]*== preact /);
});

pageTest(
  "the language follows the browser and can be switched",
  async (user, page) => {
    await user.paste(twoPartitions);
    assert.equal(await page.getAttribute("html", "lang"), "zh-Hans");
    assert.match(await user.reads(user.section("verdict")), /积压/);
    await user.click("button", "English");
    assert.doesNotMatch(await user.reads(), /\p{Script=Han}/u);
  },
  { locale: "zh-CN" },
);
