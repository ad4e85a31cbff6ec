// `npm start [-- FILE…]`: builds, diagnoses the files or an example, and opens the page.

import { spawn } from "node:child_process";
import { join } from "node:path";
import { buildDist, examplesFolder, pagePath } from "../bundle.js";
import { buildCommand } from "../cargo.js";
import { announce, attempt } from "../shell.js";
import { setUpRust } from "../toolchain.js";

function desktopOpener(): string | undefined {
  if (process.env.CI) return undefined;
  if (process.platform === "darwin") return "open";
  if (process.platform === "win32") return "explorer";
  return process.env.DISPLAY || process.env.WAYLAND_DISPLAY ? "xdg-open" : undefined;
}

setUpRust();
const [command] = await Promise.all([buildCommand(), buildDist()]);

const given = process.argv.slice(2);
const example = join(examplesFolder, "drain-after-surge.txt");
announce(given.length > 0 ? "Diagnosis" : "Diagnosis of an example");
// npm moves to the project's root; the user's paths start where they typed the command.
const isAnalysed = attempt(command, ["analyze", ...(given.length > 0 ? given : [example])], {
  cwd: process.env.INIT_CWD,
});
console.log(`\nThe command: ${command}\nThe page:    ${pagePath}`);

const opener = desktopOpener();
if (opener) {
  spawn(opener, [pagePath], { detached: true, stdio: "ignore" })
    .on("error", () => console.log("Open the page in a browser."))
    .unref();
}
process.exitCode = isAnalysed ? 0 : 2;
