// Runs programs from the project's root. A failure ends the script with a plain message.

import { type SpawnOptions, type SpawnSyncOptions, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export function fail(message: string): never {
  console.error(`error: ${message}`);
  process.exit(1);
}

export function announce(step: string): void {
  console.error(`\n== ${step}`);
}

export function attempt(program: string, args: string[], options: SpawnSyncOptions = {}): boolean {
  return spawnSync(program, args, { cwd: root, stdio: "inherit", ...options }).status === 0;
}

export function run(program: string, args: string[], options: SpawnSyncOptions = {}): void {
  if (!attempt(program, args, options)) fail(`${program} ${args.join(" ")} failed`);
}

/** As `run`, so that another program can run meanwhile. */
export async function start(program: string, args: string[], options: SpawnOptions = {}): Promise<void> {
  const [status] = await once(spawn(program, args, { cwd: root, stdio: "inherit", ...options }), "exit");
  if (status !== 0) fail(`${program} ${args.join(" ")} failed`);
}

/** What the program prints, or undefined when it is missing or fails. */
export function ask(program: string, args: string[]): string | undefined {
  const result = spawnSync(program, args, { cwd: root, encoding: "utf8", maxBuffer: 1 << 28 });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/** Runs a script of an installed npm package, which needs no shell on any system. */
export function runPackage(script: string, args: string[]): void {
  run(process.execPath, [join(root, "node_modules", script), ...args]);
}

/** Runs a folder's tests, so many files at a time. Each starts a browser or a broker. */
export function runNodeTests(folder: string, concurrency = 1): void {
  const files = readdirSync(join(root, folder)).filter((name) => name.includes(".test."));
  if (files.length === 0) fail(`${folder} holds no tests`);
  const options = ["--import", "tsx", "--test", `--test-concurrency=${concurrency}`, "--test-reporter=spec"];
  run(process.execPath, [...options, ...files.map((name) => join(folder, name))]);
}

export function executable(name: string): string {
  return process.platform === "win32" ? `${name}.exe` : name;
}

export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, executable(name)))).find(existsSync);
}
