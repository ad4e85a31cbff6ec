// Each kind of attachment gives in the page what it gives on the command line.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pageTest } from "./support/browser.js";
import { laglens, root } from "./support/project.js";

const folder = join(root, "fixtures", "attachments", "same");

async function drop(page, name) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...readFileSync(join(folder, name))]],
  );
  await page.dispatchEvent("#input", "drop", { dataTransfer });
}

pageTest("each kind of attachment, dropped into the page, gives the command's result", async (user, page) => {
  const names = readdirSync(folder);
  assert.ok(names.length > 20);
  for (const name of names) {
    await drop(page, name);
    await user.settled();
    const expected = laglens(["analyze", "--format", "json", name], { cwd: folder });
    assert.deepEqual(await user.exportJson(), JSON.parse(expected), name);
    await user.click("button", "Clear");
  }
});
