// Counts unfinished work, so that the report can say when it is current.

let tasks = 0;
let watcher: ((isBusy: boolean) => void) | undefined;
const waiting: (() => void)[] = [];

/** Resolves when the report is next current. */
export function whenIdle(): Promise<void> {
  return new Promise((resolve) => waiting.push(resolve));
}

export function watchBusy(listener: (isBusy: boolean) => void): void {
  watcher = listener;
  listener(tasks > 0);
}

export async function whileBusy<Value>(work: Promise<Value>): Promise<Value> {
  tasks++;
  watcher?.(true);
  try {
    return await work;
  } finally {
    // Drawing an answer may ask further questions. They must be counted before this task ends.
    setTimeout(() => {
      tasks--;
      watcher?.(tasks > 0);
      if (tasks === 0) for (const resolve of waiting.splice(0)) resolve();
    });
  }
}

/** For a change that has no work of its own: the views that it redraws will ask their questions in a moment. */
export function busyUntilDrawn(): void {
  whileBusy(Promise.resolve());
}
