// Starts the page.

import { render } from "preact";
import { analyze } from "./state/analysis.js";
import { startFieldLinks } from "./state/fields.js";
import { startPreferences } from "./state/preferences.js";
import { startRouting } from "./state/route.js";
import { current } from "./state/store.js";
import { App } from "./views/App.js";

startPreferences();
startRouting(analyze);
startFieldLinks();
// Input is never stored, so leaving the page loses it.
addEventListener("beforeunload", (event) => {
  if (current().case.sources.length === 0) return;
  event.preventDefault();
  // Chrome before 119 asks only if this is set.
  event.returnValue = true;
});
// With no input this only starts the worker, so that the first paste does not wait for it.
analyze();
render(<App />, document.getElementById("app") as HTMLElement);
