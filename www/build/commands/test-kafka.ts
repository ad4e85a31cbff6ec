// `npm run test:kafka`: the generated commands against a real broker.

import { buildCommand } from "../cargo.js";
import { requireProgram } from "../programs.js";
import { announce, runNodeTests } from "../shell.js";
import { setUpPowerShell, setUpRust } from "../toolchain.js";

setUpRust();
setUpPowerShell();
for (const program of ["java", "mvn", "promtool", "prometheus"] as const) requireProgram(program);
await buildCommand("dev");

announce("Tests against a real broker");
runNodeTests("tests/kafka");
