// `npm run build`

import { buildDist } from "../bundle.js";
import { setUpRust } from "../toolchain.js";

setUpRust();
await buildDist();
