// The bubble that says what an action would do, or which rule refuses it.

import type { Draft } from "../api";
import { type Child, h } from "../dom";
import { percent } from "../figures";
import { cite } from "../rulebook";

/** Games give chances from 0 to 1, under labels that say so. */
export const isChance = (label: string): boolean => /\bchance\b/i.test(label);

const figure = (label: string, value: number): string => (isChance(label) ? percent(value) : String(+value.toFixed(2)));

export function drawPreview({ preview, trace, caution }: Draft, rules: string): Child {
  if (!preview?.legal) return h("p.refusal", {}, preview?.refusal?.reason, " ", cite(rules, preview?.refusal?.rule));
  const odds = [...(caution?.odds ?? []), ...(preview.odds ?? [])]
    .filter(({ label, value }) => value !== 0 || isChance(label))
    .map(({ label, value }) => h("tr", {}, h("th", {}, label), h("td", {}, figure(label, value))));
  return [
    h("p.words", {}, trace?.words ?? preview.action),
    (trace?.notes ?? []).map((note) => h("p.note", {}, note)),
    odds.length > 0 && h("table.odds", {}, odds),
    (caution?.threats ?? []).map((threat) => h(caution?.shapes ? "p.risk" : "p.note", {}, threat)),
    (caution?.warnings ?? []).map((warning) => h("p.warning", {}, warning)),
  ];
}
