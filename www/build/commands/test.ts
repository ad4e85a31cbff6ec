// `npm test`: every check that needs no broker, the quickest first.

import { buildDist } from "../bundle.js";
import { chooseCommand, WASM_LIBRARY } from "../cargo.js";
import { requireProgram } from "../programs.js";
import { announce, run, runNodeTests, runPackage } from "../shell.js";
import { setUpLinters, setUpPowerShell, setUpRust } from "../toolchain.js";

setUpRust();
setUpLinters();
setUpPowerShell();
requireProgram("chromium");
requireProgram("firefox");

announce("Formatting and lints");
run("cargo", ["fmt", "--all", "--check"]);
runPackage("@biomejs/biome/bin/biome", ["ci", "--error-on-warnings"]);
run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", "--", "-D", "warnings"]);
run("cargo", ["clippy", "--locked", ...WASM_LIBRARY, "--", "-D", "warnings"]);

announce("Rust tests, one of which checks that www/src/generated is current");
run("cargo", ["test", "--locked"]);

// The Rust tests have built the command too.
chooseCommand("dev");
await buildDist();

announce("TypeScript types");
runPackage("typescript/bin/tsc", []);

announce("Browser and package tests");
runNodeTests("tests/e2e", 2);
