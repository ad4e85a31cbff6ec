// The page from top to bottom.

import { useLayoutEffect, useRef } from "preact/hooks";
import { watchBusy } from "../state/busy.js";
import { needsInput, parseRoute, type Tab } from "../state/route.js";
import { useCase, useStore, useStrings, useView } from "../state/store.js";
import { About } from "./About.js";
import { Actions } from "./Actions.js";
import { ActiveFilters } from "./ActiveFilters.js";
import { Compare } from "./Compare.js";
import { Diagnosis } from "./Diagnosis.js";
import { Header } from "./Header.js";
import { Input } from "./Input.js";
import { Runbook } from "./Runbook.js";
import { Share } from "./Share.js";
import { SourceLines, SourceView } from "./SourceView.js";
import { Progress, Trouble } from "./Status.js";
import { Welcome } from "./Welcome.js";

const TABS = ["diagnosis", "compare", "source", "actions", "share"] as const;

export function App() {
  const isEmpty = useCase("sources").length === 0;
  const { tab } = parseRoute(useView("route"));
  return (
    <>
      <Header />
      <main>
        <Input isCompact={!isEmpty || !needsInput(tab)} />
        {isEmpty && needsInput(tab) && <Welcome />}
        <Progress />
        <Report />
      </main>
    </>
  );
}

function Report() {
  const route = useView("route");
  const outcome = useStore("outcome");
  const { tab, argument } = parseRoute(route);
  const report = useRef<HTMLDivElement>(null);
  const shownRoute = useRef(route);

  // Set outside of drawing, so that it is true in the very task that changes the input.
  useLayoutEffect(() => watchBusy((isBusy) => report.current?.setAttribute("aria-busy", String(isBusy))), []);

  // A followed link may be gone or far down the page; the reader continues at the top of the new view.
  useLayoutEffect(() => {
    const isInUse = document.activeElement?.closest(".tabs, .input");
    if (route !== shownRoute.current && !isInUse) {
      report.current?.focus({ preventScroll: true });
      if ((report.current?.getBoundingClientRect().top ?? 0) < 0) report.current?.scrollIntoView();
    }
    shownRoute.current = route;
  }, [route]);

  const overview = outcome.kind === "ready" ? outcome.overview : undefined;
  const isUnrecognised = outcome.kind === "refused" && outcome.refusal.kind === "unrecognised";
  return (
    <div id="report" ref={report} tabIndex={-1}>
      <ActiveFilters />
      <Trouble />
      {overview && <Tabs current={tab} shown={TABS.filter((each) => each !== "compare" || overview.snapshots > 1)} />}
      {isUnrecognised && <Tabs current={needsInput(tab) ? "source" : tab} shown={["source"]} />}
      {isUnrecognised && needsInput(tab) && <SourceLines line={null} />}
      {overview && tab === "diagnosis" && <Diagnosis view={route} />}
      {overview && tab === "source" && <SourceView key={argument} line={Number(argument) || null} />}
      {overview && tab === "compare" && <Compare key={overview.snapshots} snapshots={overview.snapshots} />}
      {overview && tab === "actions" && <Actions name={argument} />}
      {overview && tab === "share" && <Share />}
      {tab === "runbook" && <Runbook code={argument} />}
      {tab === "about" && <About />}
    </div>
  );
}

function Tabs({ current, shown }: { current: Tab; shown: (typeof TABS)[number][] }) {
  const { tabs } = useStrings();
  const view = useView("drillDown");
  return (
    <nav class="tabs" aria-label={tabs.label}>
      {shown.map((tab) => (
        <a key={tab} href={`#${tab === "diagnosis" ? view : tab}`} aria-current={tab === current ? "page" : undefined}>
          {tabs[tab]}
        </a>
      ))}
    </nav>
  );
}
