// Builds the crate: the command, and the WebAssembly module with its JavaScript glue.

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { announce, executable, root, run, start } from "./shell.js";
import { WASM_TARGET } from "./toolchain.js";

const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

/** tsconfig.json names this folder too. */
const glue = join(root, "target", "glue");

/** Selects the library as the page gets it. */
export const WASM_LIBRARY = ["--no-default-features", "--target", WASM_TARGET];

/** LAGLENS_QUICK=1 gives up size and speed for a build that takes a fraction of the time. */
const isQuick = Boolean(process.env.LAGLENS_QUICK);

const folderOf = (profile: string) => (profile === "dev" ? "debug" : profile);

/** Builds the command and returns its path, which tests read from LAGLENS_BIN. */
export async function buildCommand(profile = isQuick ? "dev" : "release"): Promise<string> {
  announce("Building the command");
  await start("cargo", ["build", "--locked", "--profile", profile]);
  process.env.LAGLENS_BIN = join(target, folderOf(profile), executable("laglens"));
  return process.env.LAGLENS_BIN;
}

/** Returns the module packed with gzip. */
export async function buildWasm(): Promise<Buffer> {
  announce("Building the WebAssembly module");
  // Panic messages hold the paths of dependencies, which would tie the bytes to one machine.
  const crates = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${crates}=crates`];
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  const profile = isQuick ? "dev" : "page";
  const bindgen = ["--locked", "--quiet", "--profile", "tool", "--package", "laglens-bindgen", "--example", "bindgen"];
  await Promise.all([
    start("cargo", ["rustc", "--locked", "--profile", profile, "--lib", "--crate-type", "cdylib", ...WASM_LIBRARY], {
      env,
    }),
    start("cargo", ["build", ...bindgen]),
  ]);
  run("cargo", ["run", ...bindgen, join(target, WASM_TARGET, folderOf(profile), "laglens.wasm"), glue]);
  return readFileSync(join(glue, "laglens_bg.wasm.gz"));
}
