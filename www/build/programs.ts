// Finds the programs that tests and benchmarks need, and installs missing ones with apt where that is possible.

import { existsSync } from "node:fs";
import { announce, ask, attempt, fail, findOnPath } from "./shell.js";

interface Program {
  names: string[];
  debianPackage: string;
  /** The environment variable that overrides the search. */
  setting?: string;
  /** Where macOS and Windows keep it, off the PATH. */
  places?: string[];
}

const PROGRAMS = {
  chromium: {
    names: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"],
    debianPackage: "chromium",
    setting: "LAGLENS_CHROMIUM",
    places: [
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
      "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
    ],
  },
  firefox: {
    names: ["firefox-esr", "firefox"],
    debianPackage: "firefox-esr",
    setting: "LAGLENS_FIREFOX",
    places: ["/Applications/Firefox.app/Contents/MacOS/firefox", "C:\\Program Files\\Mozilla Firefox\\firefox.exe"],
  },
  java: { names: ["java"], debianPackage: "default-jre-headless" },
  mvn: { names: ["mvn"], debianPackage: "maven" },
  promtool: { names: ["promtool"], debianPackage: "prometheus" },
  prometheus: { names: ["prometheus"], debianPackage: "prometheus" },
  mawk: { names: ["mawk"], debianPackage: "mawk" },
  time: { names: ["gtime", "time"], debianPackage: "time" },
} satisfies Record<string, Program>;

export const isRoot = process.getuid?.() === 0;

function find({ names, setting, places }: Program): string | undefined {
  return (setting && process.env[setting]) || (findOnPath(...names) ?? places?.find(existsSync));
}

function install(debianPackage: string): void {
  if (!findOnPath("apt-get") || (!isRoot && ask("sudo", ["-n", "true"]) === undefined)) return;
  announce(`Installing ${debianPackage}`);
  const apt = (...args: string[]) => {
    const command = ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args];
    return isRoot ? attempt("env", command) : attempt("sudo", ["-n", "env", ...command]);
  };
  apt("update");
  apt("install", "-y", "--no-install-recommends", debianPackage);
}

/** The path of a program, installed first if need be. */
export function requireProgram(name: keyof typeof PROGRAMS): string {
  const program: Program = PROGRAMS[name];
  if (!find(program)) install(program.debianPackage);
  const orSet = program.setting ? `, or set ${program.setting} to its path` : "";
  return find(program) ?? fail(`${name} was not found. Install it (Debian: ${program.debianPackage})${orSet}.`);
}
