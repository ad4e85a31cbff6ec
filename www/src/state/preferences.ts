// Language, theme and thresholds. They are stored only after the user asks for it, and input never is.

import { THRESHOLDS } from "./input.js";
import { current, subscribe, update } from "./store.js";

const KEY = "laglens.preferences";

/** A browser may forbid storage to a local file; the page then works without it. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    if (current().isRemembered) update({ isRemembered: false });
  }
}

function apply(): void {
  const { lang, theme, isRemembered, acceptedSettings } = current();
  const { settings } = current().case;
  const { documentElement } = document;
  documentElement.lang = { en: "en", zh: "zh-Hans" }[lang];
  if (theme === "auto") delete documentElement.dataset.theme;
  else documentElement.dataset.theme = theme;
  const title = settings.find(([name]) => name === "title")?.[1];
  document.title = title ? `${title} · LagLens` : "LagLens";
  const kept = { lang, theme, settings: acceptedSettings.filter(([name]) => THRESHOLDS.includes(name)) };
  if (isRemembered) withStorage((storage) => storage.setItem(KEY, JSON.stringify(kept)));
}

export function remember(isRemembered: boolean): void {
  update({ isRemembered });
  if (!isRemembered) withStorage((storage) => storage.removeItem(KEY));
}

export function startPreferences(): void {
  withStorage((storage) => {
    const stored = storage.getItem(KEY);
    if (!stored) return;
    const { lang, theme, settings } = JSON.parse(stored);
    update({ lang, theme, isRemembered: true, acceptedSettings: settings, case: { ...current().case, settings } });
  });
  apply();
  subscribe(apply);
}
