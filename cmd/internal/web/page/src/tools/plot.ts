// A table of estimates, each with its interval drawn on a common scale.

import { type Child, h, s } from "../dom";
import type { Score } from "./answers";

export interface Estimate {
  name: Child;
  /** The estimate in words. The three figures are shares, which the scale gives as percentages. */
  words: Child;
  value: number;
  low: number;
  high: number;
  /** Marks one that differs from the scale's mark by enough to matter. */
  odd?: boolean;
}

export interface Scale {
  /** The heads of the three columns. */
  heads: [string, string, string];
  /** It runs from 0 to the most, with a line at the mark. */
  most: number;
  mark: number;
}

const tickCount = 4;

export function plot(title: Child, { heads, most, mark }: Scale, estimates: Estimate[]): Child {
  if (estimates.length === 0) return undefined;
  const x = (share: number) => `${(100 * Math.min(Math.max(share / most, 0), 1)).toFixed(2)}%`;
  const ticks = Array.from({ length: tickCount + 1 }, (_, i) => (most * i) / tickCount);
  const upright = (kind: string, share: number) => s(`line.${kind}`, { x1: x(share), x2: x(share), y2: "100%" });
  const row = ({ name, words, value, low, high, odd }: Estimate) =>
    h(
      odd ? "tr.odd" : "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td.number", {}, words),
      h(
        "td.track",
        {},
        s(
          "svg",
          { "aria-hidden": "true" },
          ticks.map((tick) => upright("rule", tick)),
          upright("mark", mark),
          s("line.span", { x1: x(low), x2: x(high), y1: "50%", y2: "50%" }),
          s("circle", { cx: x(value), cy: "50%", r: 4.5 }),
        ),
      ),
    );
  const axis = s(
    "svg",
    { "aria-hidden": "true" },
    ticks.map((tick) => s("text", { x: x(tick), y: 14, "text-anchor": "middle" }, `${Math.round(100 * tick)}%`)),
  );
  return h(
    "figure.chart",
    {},
    h("figcaption", {}, title),
    h(
      "table.list.plot",
      {},
      h(
        "thead",
        {},
        h("tr", {}, h("th", {}, heads[0]), h("th.number", {}, heads[1]), h("th.track", {}, heads[2], axis)),
      ),
      h("tbody", {}, estimates.map(row)),
    ),
  );
}

export const tenths = (share: number): string => `${(100 * share).toFixed(1)}%`;

export const count = (n: number): string => n.toLocaleString("en-GB");

export function scored(name: Child, { score, score_error, games }: Score): Estimate {
  return {
    name,
    words: [`${tenths(score)} ± ${tenths(score_error)}`, h("small", {}, `${count(games)} games`)],
    value: score,
    low: score - score_error,
    high: score + score_error,
  };
}

/** Plots scores, which are wins and half the draws, about an even one. */
export const plotScores = (title: Child, head: string, estimates: Estimate[]): Child =>
  plot(title, { heads: [head, "Score", "With its 95% interval"], most: 1, mark: 0.5 }, estimates);
