// The name, the links that need no input, and the language and theme switches.

import { type Theme, update, useStore, useStrings } from "../state/store.js";

const THEMES: Theme[] = ["auto", "light", "dark"];

export function Header() {
  const { header } = useStrings();
  const lang = useStore("lang");
  const theme = useStore("theme");
  return (
    <header class="masthead">
      <h1>
        {/* biome-ignore lint/a11y/useValidAnchor: the empty address is the page's home */}
        <a href="#">LagLens</a>
      </h1>
      <p>{header.tagline}</p>
      <nav aria-label={header.label}>
        <a href="#runbook">{header.runbook}</a>
        <a href="#about">{header.about}</a>
        <select aria-label={header.theme} onChange={(event) => update({ theme: event.currentTarget.value as Theme })}>
          {THEMES.map((each) => (
            <option key={each} value={each} selected={each === theme}>
              {header.themes[each]}
            </option>
          ))}
        </select>
        <button
          type="button"
          lang={lang === "en" ? "zh-Hans" : "en"}
          onClick={() => update({ lang: lang === "en" ? "zh" : "en" })}
        >
          {lang === "en" ? "中文" : "English"}
        </button>
      </nav>
    </header>
  );
}
