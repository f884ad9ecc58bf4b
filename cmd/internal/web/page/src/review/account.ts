// A review in words and figures.

import { type Child, h } from "../dom";
import { percent } from "../figures";
import { sideClass } from "../scene";
import { causes, type Mistake, points, type Review, type Swing } from "./review";

/** Names each cause of a step's change that comes to a point or more. */
export function drawSwing(swing: Swing): Child {
  return causes(swing)
    .filter(({ change }) => points(change) !== "0")
    .map(({ look, name, change }) => h(`span.swing.${look}`, {}, `${name} ${points(change)}`));
}

function drawLuck({ luck_spread, luck_percentile }: Review): Child {
  if (luck_spread === 0) return undefined;
  const side = luck_percentile >= 50 ? "Blue" : "Red";
  const share = Math.max(luck_percentile, 100 - luck_percentile);
  const needle = h("i");
  needle.style.left = `${100 - luck_percentile}%`;
  return h(
    "section.luck-meter",
    {},
    h("h4", {}, share < 60 ? "The dice were about even" : `The dice favoured ${side}`),
    h("div.meter", {}, needle),
    h("p.faint", {}, `${side} had better luck than in ${percent(share / 100)} of such games.`),
  );
}

export function drawAccount(review: Review, open: (mistake: Mistake) => void): Child {
  const row = (look: string, name: string, figure: string) =>
    h(`tr.${look}`, {}, h("th", {}, name), h("td", {}, figure));
  const sums = causes(review).filter(({ look, change }) => change !== 0 || look.startsWith("side"));
  const stepOf = ({ entry }: Mistake) => review.steps.find((step) => step.entry === entry);
  const mistake = (one: Mistake) =>
    h(
      `button.unit.mistake.${sideClass(stepOf(one)?.seat ?? -1)}`,
      { "data-entry": one.entry, onclick: () => open(one) },
      h("b.rank", {}, review.mistakes.indexOf(one) + 1),
      h("span", {}, one.played.words, h("small", {}, `Better: ${one.better.words}`)),
      h("b", { title: "What it cost in the chance of winning" }, `${points(one.played.chance - one.better.chance)}%`),
    );
  const [own, others] = [true, false].map((mine) => review.mistakes.filter(({ own = false }) => own === mine));
  return [
    own?.length ? [h("h4", {}, "Your costliest decisions"), own.map(mistake)] : undefined,
    h("h4", {}, "Blue's chance of winning"),
    h(
      "table.account",
      {},
      row("", "At the start", percent(review.start)),
      sums.map(({ look, name, change }) => row(`swing.${look}`, name, points(change))),
      row("total", review.finished ? "Result" : "At the last step", percent(review.result)),
    ),
    drawLuck(review),
    others?.length
      ? [h("h4", {}, own?.length ? "The other side's" : "The costliest decisions"), others.map(mistake)]
      : undefined,
    review.mistakes.length === 0 && h("p.faint", {}, "The coach finds no clearly better move."),
  ];
}
