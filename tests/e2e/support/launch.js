// Starts the system's Chromium.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { isRoot, requireProgram } from "../../../www/build/programs.js";
import { root } from "./project.js";

export const pagePath = join(root, "dist", "laglens.html");
export const pageUrl = pathToFileURL(pagePath).href;

export function launchChromium(args = []) {
  // Chromium refuses to start its sandbox as root.
  return chromium.launch({ executablePath: requireProgram("chromium"), chromiumSandbox: !isRoot, args });
}
