// The server's answers, and the calls that fetch them.

import { isGatewayFault, untilBack, watchServer } from "./connection";
import { notify } from "./dom";
import type { Caution, Cells, Point, Scene, Seat, Shape, Sketch, Trace } from "./scene";

export interface Result {
  scores: [number, number];
  reason: string;
}

export interface Line {
  seat: Seat;
  words?: string;
  rolls?: { label: string; sides: number; faces: number[] }[];
  events?: string[];
}

export interface Frame {
  game: string;
  rules: string;
  players: [string, string];
  seat: Seat;
  viewer: Seat;
  scene?: Scene;
  view?: unknown;
  cells?: Cells;
  trace?: Trace;
  log: Line[];
  whole: boolean;
  result?: Result;
  commitment?: string;
  seed?: string;
  notice?: string;
  token?: string;
  people: [boolean, boolean];
  secrets?: boolean;
  menu?: { action: string; words: string }[];
  /** Set if a decision can be taken back: says whether an agent has answered it, and whether it is the other person's. */
  undo?: { answered: boolean; theirs: boolean };
  rated?: boolean;
  rating?: string;
  tabletop?: boolean;
  table?: RealTable;
  /** The new steps as both of two people with secrets may see them. */
  public?: Line[];
  briefing?: boolean;
  newcomer?: boolean;
  answers?: Record<string, string>;
  nextOpponent?: string;
  guide?: Guide;
}

/** What a lesson or a puzzle adds to a frame. */
export interface Guide {
  kind: "lesson" | "puzzle";
  name: string;
  title: string;
  say: string;
  free?: boolean;
  answer?: string;
  goal?: Shape;
  done?: boolean;
  following?: string;
  review?: string;
}

/** What a game on a real table adds to a frame. */
export interface RealTable {
  orders: Instruction[];
  throw?: Throw;
  takeBack: boolean;
  correct: boolean;
}

export interface Instruction extends Line {
  changes?: Change[];
}

export interface Change {
  unit: string;
  seat: Seat;
  piece?: string;
  words: string;
  from?: Point;
  to?: Point;
}

export interface Throw {
  step: Line;
  trace?: Trace;
  aims?: string[];
  label: string;
  sides: number;
  count: number;
}

/** An action as the coach sees it. */
export interface Advice {
  action: string;
  words: string;
  chance: number;
  reasons?: string[];
  trace?: Trace;
}

export interface Refusal {
  rule?: string;
  reason: string;
}

export interface Draft {
  sketch?: Sketch;
  preview?: { action: string; legal: boolean; refusal?: Refusal; odds?: { label: string; value: number }[] };
  trace?: Trace;
  caution?: Caution;
  atOnce?: boolean;
  instead?: { action: string; words: string };
}

/** A request that failed. Its status is 0 if it was cut short, though the server is running. */
export class Failure extends Error {
  constructor(
    readonly status: number,
    readonly refusal: Refusal,
  ) {
    super(refusal.reason);
  }
}

export const cutShort = "The answer was cut short. Try again.";

/** Asks the server. If that has stopped, it says so, and asks again once it is back. */
export async function call<T>(
  path: string,
  body?: unknown,
  method = body === undefined ? "GET" : "POST",
  signal?: AbortSignal,
): Promise<T> {
  const hadStopped = watchServer();
  const response = await fetch(`api/${path}`, {
    method,
    signal,
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => undefined);
  const answer = response && !isGatewayFault(response) ? await response.json().catch(() => undefined) : undefined;
  signal?.throwIfAborted();
  if (!response || answer === undefined) {
    if (!(await hadStopped())) throw new Failure(0, { reason: cutShort });
    await untilBack();
    return call(path, body, method, signal);
  }
  if (!response.ok) throw new Failure(response.status, answer as Refusal);
  return answer as T;
}

export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function report(error: unknown): void {
  notify(reasonOf(error));
}
