// `npm run bench [-- NAME…]`

import { buildDist } from "../bundle.js";
import { buildCommand } from "../cargo.js";
import { announce, run } from "../shell.js";
import { setUpRust } from "../toolchain.js";

setUpRust();
await Promise.all([buildDist(), buildCommand()]);

announce("Benchmarks");
run(process.execPath, ["--import", "tsx", "tests/bench/main.js", ...process.argv.slice(2)]);
