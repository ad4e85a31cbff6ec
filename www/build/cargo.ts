// Builds the crate: the command, and the WebAssembly module with its JavaScript glue.

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { announce, executable, root, run } from "./shell.js";
import { WASM_TARGET } from "./toolchain.js";

const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

/** tsconfig.json names this folder too. */
const glue = join(root, "target", "glue");

/** Selects the library as the page gets it. */
export const WASM_LIBRARY = ["--no-default-features", "--target", WASM_TARGET];

/** LAGLENS_QUICK=1 gives up size and speed for a build that takes a fraction of the time. */
const [profile, profileFolder, xzPreset] = process.env.LAGLENS_QUICK
  ? ["dev", "debug", "0"]
  : ["release", "release", "9"];

/** Builds the command and returns its path, which tests read from LAGLENS_BIN. */
export function buildCommand(): string {
  announce("Building the command");
  run("cargo", ["build", "--locked", "--profile", profile]);
  process.env.LAGLENS_BIN = join(target, profileFolder, executable("laglens"));
  return process.env.LAGLENS_BIN;
}

/** Returns the module packed with xz. */
export function buildWasm(): Buffer {
  announce("Building the WebAssembly module");
  // Panic messages hold the paths of dependencies, which would tie the bytes to one machine.
  const crates = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${crates}=crates`];
  // Optimised for size, to keep the page small.
  const env = { CARGO_PROFILE_RELEASE_OPT_LEVEL: "s", ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  // wasm-bindgen reads a section that full stripping removes, and strips the rest itself.
  const library = ["--lib", "--crate-type", "cdylib", ...WASM_LIBRARY, "--", "-Cstrip=debuginfo"];
  run("cargo", ["rustc", "--locked", "--profile", profile, ...library], { env });
  const wasm = join(target, WASM_TARGET, profileFolder, "laglens.wasm");
  const bindgen = ["run", "--locked", "--quiet", "--package", "laglens-bindgen", "--example", "bindgen"];
  run("cargo", [...bindgen, wasm, glue, xzPreset]);
  return readFileSync(join(glue, "laglens_bg.wasm.xz"));
}
