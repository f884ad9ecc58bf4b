// Whether a scenario is fair, why not, and what would make it so.

import { type Child, h, heading } from "../dom";
import type { Answer, Inquiry, ListLine, Score, Total } from "./answers";
import { plotScores, scored } from "./plot";
import { drawList, saveButton } from "./proposal";
import { inColours, type Tool } from "./question";

interface Side extends Score {
  name: string;
}

interface Unit {
  army: string;
  name: string;
  cost: number;
  dealt: number;
  took: number;
}

interface Fairness extends Answer {
  games: number;
  seats: [Side, Side];
  order: [Side, Side];
  armies: Side[];
  units: Unit[] | null;
  lists: Total[];
  cause?: { text: string };
  fix?: { text: string; fair: boolean; changes: { army: string; units: ListLine[] }[] | null };
}

/** A fair scenario's scores are within this of an even one. */
const fairMargin = 0.05;

function sides({ seats, order, armies, lists }: Fairness): Child {
  const side = (name: Child, score: Score) => ({
    ...scored(name, score),
    odd: Math.abs(score.score - 0.5) > Math.max(fairMargin, score.score_error),
  });
  const army = (one: Side) => {
    const { points, max_points } = lists.find(({ name }) => name === one.name) ?? {};
    const total = points && h("small", {}, `${points}${max_points ? ` of ${max_points}` : ""} points`);
    return side([heading(one.name), total], one);
  };
  return plotScores("How each side did", "Side", [
    side("Blue", seats[0]),
    side("Red", seats[1]),
    ...(order[0].games > 0 ? [side("Going first", order[0]), side("Going second", order[1])] : []),
    ...armies.map(army),
  ]);
}

function units(all: Unit[]): Child {
  const figures = (tag: "th.number" | "td.number", cells: Child[]) => cells.map((cell) => h(tag, {}, cell));
  const row = ({ army, name, cost, dealt, took }: Unit) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, heading(name), h("small", {}, army)),
      figures("td.number", [cost, Math.round(dealt), Math.round(took)]),
    );
  return h(
    "details.chart",
    {},
    h("summary", {}, "What each unit dealt and took in a game, in points"),
    h(
      "table.list",
      {},
      h("thead", {}, h("tr", {}, h("th", {}, "Unit"), figures("th.number", ["Cost", "Dealt", "Took"]))),
      h("tbody", {}, all.map(row)),
    ),
  );
}

const painter =
  (game: string) =>
  (answer: Fairness, { yaml, running }: Inquiry<Fairness>): Child => {
    const name = `${heading(answer.game.replace(/^.*\/|\.(ya?ml|json)$/g, ""))}, evened out`;
    const save = `Save the ${answer.fix?.fair ? "fair" : "changed"} scenario`;
    return [
      [answer.cause, answer.fix].map((part) => part && h("p.finding", {}, inColours(part.text))),
      answer.games > 0 && sides(answer),
      answer.fix?.changes?.map(({ army, units }) => drawList(`${heading(army)}, after the change`, units)),
      yaml && !running && h("div.orders", {}, saveButton(save, "scenarios", game, name, yaml)),
      !running && !!answer.units?.length && units(answer.units),
    ];
  };

export const balance: Tool<Fairness> = {
  name: "balance",
  verb: "Test the balance",
  about:
    "Has an agent play both sides. If the scenario is unfair, it names the likeliest cause, " +
    "and looks for the smallest change of points that evens it out.",
  agent: "scripted",
  fields: (fields) => fields.bothArmies(),
  request: (fields) => fields.table,
  painter,
};
