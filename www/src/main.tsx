// Starts the page.

import { render } from "preact";
import { analyze } from "./state/analysis.js";
import { startPreferences } from "./state/preferences.js";
import { startRouting } from "./state/route.js";
import { App } from "./views/App.js";

startPreferences();
startRouting(analyze);
// With no input this only starts the worker, so that the first paste does not wait for it.
analyze();
render(<App />, document.getElementById("app") as HTMLElement);
