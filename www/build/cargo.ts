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

/** A profiler and a stack trace need the names of functions. */
const keepsNames = isQuick || Boolean(process.env.LAGLENS_PROFILE);

const folderOf = (profile: string) => (profile === "dev" ? "debug" : profile);

/** Returns the path of the command that a profile built, and tells it to the tests in LAGLENS_BIN. */
export function chooseCommand(profile: string): string {
  process.env.LAGLENS_BIN = join(target, folderOf(profile), executable("laglens"));
  return process.env.LAGLENS_BIN;
}

export async function buildCommand(profile = isQuick ? "dev" : "release"): Promise<string> {
  announce("Building the command");
  await start("cargo", ["build", "--locked", "--profile", profile]);
  return chooseCommand(profile);
}

/** Returns the module packed with gzip. */
export async function buildWasm(): Promise<Buffer> {
  announce("Building the WebAssembly module");
  // Panic messages hold the paths of dependencies, which would tie the bytes to one machine.
  const crates = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${crates}=crates`];
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  const profile = isQuick ? "dev" : "page";
  // A browser optimises a function whole once one of its loops is hot, so large ones are kept out of their callers.
  const library = ["--lib", "--crate-type", "cdylib", ...WASM_LIBRARY, "--", "-Cllvm-args=-inline-max-stacksize=64"];
  const bindgen = ["--locked", "--quiet", "--profile", "tool", "--package", "laglens-bindgen", "--example", "bindgen"];
  await Promise.all([
    start("cargo", ["rustc", "--locked", "--profile", profile, ...library], { env }),
    start("cargo", ["build", ...bindgen]),
  ]);
  const wasm = join(target, WASM_TARGET, folderOf(profile), "laglens.wasm");
  run("cargo", ["run", ...bindgen, "--", wasm, glue, ...(keepsNames ? ["--keep-names"] : [])]);
  return readFileSync(join(glue, "laglens_bg.wasm.gz"));
}
