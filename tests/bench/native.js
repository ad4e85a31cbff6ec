// Times the command and mawk as whole processes.

import { spawnSync } from "node:child_process";
import { requireProgram } from "../../www/build/programs.js";
import { command } from "../e2e/support/project.js";

const SUM_BY_GROUP = "$6 ~ /^[0-9]+$/ { lag[$1] += $6 } END { for (group in lag) print group, lag[group] }";

function measure(program, args) {
  const time = requireProgram("time");
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(time, ["-f", "%M", program, ...args], { maxBuffer: 1 << 28 });
  const ms = performance.now() - start;
  if (status !== 0 || !stdout.includes("service-")) throw new Error(`${program} ${args} failed: ${stderr}`);
  return { ms, bytes: Number(String(stderr).trim().split("\n").at(-1)) * 1024 };
}

export const analyze = (path) => () => measure(command, ["analyze", path]);
export const mawk = (path) => () => measure(requireProgram("mawk"), [SUM_BY_GROUP, path]);
