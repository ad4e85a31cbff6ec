// Counts unfinished work, so that the report can say when it is current.

let tasks = 0;
let watcher: ((isBusy: boolean) => void) | undefined;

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
    // Drawing an answer may ask further questions. They are counted before this task is struck off.
    setTimeout(() => watcher?.(--tasks > 0));
  }
}
