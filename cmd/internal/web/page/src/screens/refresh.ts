import { report } from "../api";
import { wait } from "../dom";

/** A screen rests for at least so many milliseconds between refreshes, and so many times as long as one took. */
const [shortestRest, restFactor] = [1500, 10];

/** Refreshes a screen until it is left. */
export async function keepFresh(refresh: () => Promise<void>, signal: AbortSignal): Promise<void> {
  for (let took = 0; ; ) {
    await wait(Math.max(shortestRest, restFactor * took));
    if (signal.aborted) return;
    const start = performance.now();
    if (!document.hidden) await refresh().catch(report);
    took = performance.now() - start;
  }
}
