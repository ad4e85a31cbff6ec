// Puts a Rust that can build for WebAssembly first on the PATH, and installs one when there is none.

import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { announce, ask, attempt, fail, findOnPath } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const OLDEST_MINOR_VERSION = 95;
const CONDA_VERSION = "1.96.0";
const RUSTUP_TIMEOUT_MS = 5 * 60_000;

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "laglens", "rust");

function isUsable(rustc: string): boolean {
  const minorVersion = Number(ask(rustc, ["--version"])?.split(".")[1]);
  const libraries = ask(rustc, ["--print", "target-libdir", "--target", WASM_TARGET]);
  return minorVersion >= OLDEST_MINOR_VERSION && libraries !== undefined && existsSync(libraries);
}

function adoptCached(): boolean {
  if (!isUsable(join(cache, "bin", "rustc"))) return false;
  process.env.PATH = `${join(cache, "bin")}${delimiter}${process.env.PATH}`;
  return true;
}

function installWithConda(): boolean {
  const conda = findOnPath("micromamba", "mamba", "conda");
  if (!conda) return false;
  announce(`Installing Rust ${CONDA_VERSION} in ${cache}`);
  // An interrupted installation leaves a folder that conda refuses to reuse.
  rmSync(cache, { recursive: true, force: true });
  const packages = [`rust=${CONDA_VERSION}`, `rust-std-${WASM_TARGET}=${CONDA_VERSION}`];
  return attempt(conda, ["create", "-qy", "-p", cache, "--override-channels", "-c", "conda-forge", ...packages]);
}

function rustup(...args: string[]): boolean {
  return findOnPath("rustup") !== undefined && attempt("rustup", args, { timeout: RUSTUP_TIMEOUT_MS });
}

export function setUpRust(): void {
  const isReady =
    isUsable("rustc") ||
    adoptCached() ||
    (installWithConda() && adoptCached()) ||
    (rustup("target", "add", WASM_TARGET) && isUsable("rustc"));
  if (!isReady) {
    fail(
      `Rust 1.${OLDEST_MINOR_VERSION} or newer with the ${WASM_TARGET} target is needed. ` +
        "Install rustup (and run `rustup update`) or micromamba, then run this again.",
    );
  }
}

export function setUpLinters(): void {
  const hasLinters = () => ["clippy", "fmt"].every((tool) => ask("cargo", [tool, "--version"]));
  if (!hasLinters() && !rustup("component", "add", "clippy", "rustfmt")) fail("Install clippy and rustfmt.");
}
