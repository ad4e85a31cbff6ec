// Questions that views put to the current analysis.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Answer } from "../engine.js";
import type { Lang } from "../generated/workbench.js";
import type { Calls } from "../worker/calls.js";
import { engine } from "./analysis.js";
import { busyUntilDrawn, whenIdle, whileBusy } from "./busy.js";
import { current, useStore } from "./store.js";

type Query = Exclude<keyof Calls, "analyze" | "nameOrder" | "overview" | "snapshotIdentities">;
type Arguments<Name extends Query> = Parameters<Calls[Name]> extends [Lang, ...infer Rest] ? Rest : never;
type Result<Name extends Query> = Answer<ReturnType<Calls[Name]>>;

/** Asks once, in the page's language unless another is given. */
export function ask<Name extends Query>(name: Name, args: Arguments<Name>, lang = current().lang) {
  return whileBusy<Result<Name>>(engine.call(name, ...([lang, ...args] as unknown as Parameters<Calls[Name]>)));
}

/** Resolves when what stands in the fields has been applied. A tap on a button leaves the focus in a field. */
export function finishTyping(): Promise<void> {
  if (document.activeElement?.matches("input, textarea")) (document.activeElement as HTMLElement).blur();
  busyUntilDrawn();
  return whenIdle();
}

/** Asks again whenever the question, the language or the analysis changes. The last answer stays meanwhile. */
export function useQuery<Name extends Query>(name: Name, args: Arguments<Name>, lang?: Lang): Result<Name> {
  const [answer, setAnswer] = useState<Result<Name>>({});
  const outcome = useStore("outcome");
  const pageLang = useStore("lang");
  useLayoutEffect(() => {
    let isWanted = true;
    ask(name, args, lang).then((result) => {
      const wasAnswered = result.value !== undefined || result.refusal !== undefined;
      if (isWanted && wasAnswered) setAnswer(result);
    });
    return () => {
      isWanted = false;
    };
  }, [name, JSON.stringify(args), lang ?? pageLang, outcome]);
  return answer;
}
