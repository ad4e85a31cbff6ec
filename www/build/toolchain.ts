// Puts a Rust that can build for WebAssembly, and PowerShell, on the PATH, and installs each when there is none.

import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { announce, ask, attempt, fail, findOnPath } from "./shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const OLDEST_MINOR_VERSION = 95;
const CONDA_VERSION = "1.96.0";
const RUSTUP_TIMEOUT_MS = 5 * 60_000;

const caches = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "laglens");
const cache = join(caches, "rust");
const RUST_PACKAGES = [`rust=${CONDA_VERSION}`, `rust-std-${WASM_TARGET}=${CONDA_VERSION}`];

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

function installWithConda(folder: string, packages: string[]): boolean {
  const conda = findOnPath("micromamba", "mamba", "conda");
  if (!conda) return false;
  announce(`Installing ${packages.join(" and ")} in ${folder}`);
  // An interrupted installation leaves a folder that conda refuses to reuse.
  rmSync(folder, { recursive: true, force: true });
  return attempt(conda, ["create", "-qy", "-p", folder, "--override-channels", "-c", "conda-forge", ...packages]);
}

function rustup(...args: string[]): boolean {
  return findOnPath("rustup") !== undefined && attempt("rustup", args, { timeout: RUSTUP_TIMEOUT_MS });
}

export function setUpRust(): void {
  const isReady =
    isUsable("rustc") ||
    adoptCached() ||
    (installWithConda(cache, RUST_PACKAGES) && adoptCached()) ||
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

export function setUpPowerShell(): void {
  const folder = join(caches, "powershell");
  // Last, so that the libraries' own programs hide none of the system's.
  process.env.PATH = `${process.env.PATH}${delimiter}${join(folder, "bin")}`;
  process.env.POWERSHELL_TELEMETRY_OPTOUT = "1";
  const isReady = () => ask("pwsh", ["-Version"]) !== undefined;
  if (isReady() || (installWithConda(folder, ["powershell"]) && isReady())) return;
  const remedy = "Install PowerShell (pwsh) or micromamba.";
  if (process.env.CI) fail(`The PowerShell tests cannot run. ${remedy}`);
  process.on("exit", () => announce(`The PowerShell tests were SKIPPED. ${remedy}`));
}
