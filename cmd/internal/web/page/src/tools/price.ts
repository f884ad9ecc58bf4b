// What each card of an army should cost.

import { type Child, h, heading } from "../dom";
import type { Answer } from "./answers";
import type { Fields } from "./fields";
import { type Estimate, plot } from "./plot";
import type { Tool } from "./question";

interface Worth {
  fair: number;
  low: number;
  high: number;
  games: number;
}

interface CardPrice extends Worth {
  name: string;
  points: number;
  verdict: string;
  note?: string;
}

interface Prices extends Answer {
  army: string;
  against: string[];
  cards: CardPrice[];
}

/** The army, its enemy and its side, as a request has them. */
export function sides({ choices: { army, against, seat } }: Fields): object {
  return { army, against: against ? [against] : [], seats: seat ? [Number(seat)] : [] };
}

/** Prices below this are given to a tenth. */
const wholeFrom = 30;

function estimate({ name, points, fair, low, high, games, verdict }: CardPrice): Estimate {
  const figure = (price: number) => price.toFixed(high < wholeFrom ? 1 : 0);
  const share = (price: number) => price / Math.max(points, 1);
  return {
    name: [heading(name), h("small", {}, `costs ${points}: ${verdict}`)],
    words: games > 0 ? [figure(fair), h("small", {}, `${figure(low)} to ${figure(high)}`)] : "none",
    value: share(fair),
    low: share(low),
    high: share(high),
    odd: verdict !== "about right" && verdict !== "unclear",
  };
}

function draw({ army, against, cards }: Prices): Child {
  const estimates = cards.map(estimate);
  const most = 2 * Math.max(1, ...estimates.map(({ value }) => Math.ceil(value / 2)));
  const notes = cards.filter(({ note }) => note).map(({ name, note }) => h("li", {}, `${heading(name)}: ${note}.`));
  const heads: [string, string, string] = ["Card", "Fair price", "As a share of its cost, with the 95% interval"];
  return [
    plot(`The cards of ${army}`, { heads, most, mark: 1 }, estimates),
    notes.length > 0 && h("ul.notes", {}, notes),
    h("p.faint", {}, `Against ${against.join(", ")}.`),
  ];
}

export const price: Tool<Prices> = {
  name: "price",
  verb: "Price the cards",
  about:
    "Plays lists of the army's cards against its enemies, and finds each card's fair price: " +
    "the one at which you could trade it for other cards without changing your score.",
  agent: "level3",
  fields: (fields) => [fields.armyAndEnemy(), fields.side("It plays"), fields.text("Only this card", "card", "All")],
  request: (fields) => ({ ...sides(fields), cards: fields.choices.card ? [fields.choices.card] : [] }),
  painter: () => draw,
};
