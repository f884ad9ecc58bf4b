// A training run, kept up to date while it runs.

import { call } from "../api";
import { fill, h, heading } from "../dom";
import type { Point } from "../scene";
import { type Bound, chart } from "./chart";
import { fetchSite, framed } from "./frame";
import { keepFresh } from "./refresh";

interface Snapshot {
  games: number;
  elo: number;
  error: number;
  bound?: Bound;
}

interface Run {
  /** The snapshots' ratings are those of the run's table, whose zero is the anchor. */
  snapshots: Snapshot[];
  anchor: string;
  learning: Record<string, number>[];
}

/** The figures in every line of a run's log, which are no curves. */
const counts = ["version", "games", "samples", "seconds"];

const across = "Training games";

function ratings({ snapshots, anchor }: Run): HTMLElement {
  const at = ({ games, elo }: Snapshot): Point => [games, elo];
  const values = snapshots.filter(({ bound }) => !bound);
  const bounds = snapshots.flatMap((one) => (one.bound ? [{ at: at(one), bound: one.bound }] : []));
  const series = { name: "elo", points: values.map(at), errors: values.map(({ error }) => error), bounds };
  const figure = chart("Elo of each snapshot, with 95% intervals", across, [series]);
  const zero = anchor && `${heading(anchor)} is at zero. `;
  const arrows = bounds.length > 0 && "An arrow is only a bound: the rating lies that way.";
  figure.append(h("p.faint", {}, zero, arrows));
  return figure;
}

function curves({ learning }: Run): HTMLElement[] {
  const latest = learning.at(-1) ?? {};
  const names = Object.keys(latest).filter((name) => !counts.includes(name) && typeof latest[name] === "number");
  return names.map((name) => {
    const points = learning.filter((line) => name in line).map((line): Point => [line.games ?? 0, line[name] ?? 0]);
    return chart(name === "kl" ? "KL divergence" : heading(name), across, [{ name, points }]);
  });
}

export async function trainingScreen(_: string, signal: AbortSignal): Promise<HTMLElement> {
  const body = h("div.pair");
  const refresh = async () => {
    const run = await call<Run>("training");
    fill(body, ratings(run), curves(run));
  };
  const [site] = await Promise.all([fetchSite(), refresh()]);
  void keepFresh(refresh, signal);
  return framed(site, "Training", h("h1", {}, "Training"), body);
}
