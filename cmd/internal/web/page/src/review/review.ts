// The coach's review of a record, as the server sends it.

import { type Advice, cutShort } from "../api";
import { untilBack, watchServer } from "../connection";
import { signed } from "../figures";
import type { Seat } from "../scene";

/** A change in Blue's chance of winning, by its causes. */
export interface Swing {
  luck: number;
  /** What each side's decisions cost it. Red's costs are Blue's gain. */
  costs: [number, number];
  unforeseen: number;
  corrections: number;
}

export interface Step extends Swing {
  entry: number;
  seat: Seat;
  before: number;
  after: number;
}

export interface Mistake {
  entry: number;
  own?: boolean;
  clock?: string;
  why: string[];
  played: Advice;
  better: Advice;
}

export interface Review extends Swing {
  start: number;
  result: number;
  finished: boolean;
  luck_spread: number;
  luck_percentile: number;
  steps: Step[];
  mistakes: Mistake[];
}

export interface Cause {
  /** The class that gives it its colour. */
  look: string;
  name: string;
  change: number;
}

/** Lists the causes of a swing in the order in which they act: a decision comes before its dice. */
export const causes = ({ costs, unforeseen, corrections, luck }: Swing): Cause[] => [
  { look: "unforeseen", name: "Unforeseen", change: unforeseen },
  { look: "side0", name: "Blue's mistakes", change: -costs[0] },
  { look: "side1", name: "Red's mistakes", change: costs[1] },
  { look: "neutral", name: "Corrections", change: corrections },
  { look: "luck", name: "Dice", change: luck },
];

/** Words a change in points of a hundred. */
export const points = (change: number): string => signed(100 * change);

/** Has a record reviewed. Leaving the screen stops the work. */
export function fetchReview(id: string, signal: AbortSignal, progress: (share: number) => void): Promise<Review> {
  const hadStopped = watchServer();
  const events = new EventSource(`api/records/${id}/review`);
  signal.addEventListener("abort", () => events.close());
  return new Promise<Review>((resolve, reject) => {
    events.addEventListener("progress", ({ data }) => progress(JSON.parse(data)));
    events.addEventListener("review", ({ data }) => resolve(JSON.parse(data)));
    events.addEventListener("refusal", ({ data }) => reject(new Error(JSON.parse(data))));
    events.addEventListener("error", async () => {
      events.close();
      if (!(await hadStopped())) return reject(new Error(cutShort));
      await untilBack();
      if (!signal.aborted) resolve(fetchReview(id, signal, progress));
    });
  }).finally(() => events.close());
}
