// The strongest list of an army's cards.

import { report } from "../api";
import { openInBuilder } from "../builder/handover";
import { type Child, h, heading } from "../dom";
import { keep } from "../library";
import { readWhole } from "../measures";
import type { Answer, Inquiry, ListLine, Score, Total } from "./answers";
import { plotScores, scored } from "./plot";
import { sides } from "./price";
import { drawList, fileOf, saveButton } from "./proposal";
import type { Tool } from "./question";

interface Matchup extends Score {
  name: string;
  points: number;
}

interface Leader extends Score {
  units: ListLine[];
}

interface Best extends Answer, Score {
  budget: number;
  list: Total | null;
  against: Matchup[];
  written?: Matchup;
  counter?: Leader;
  leaders: Leader[];
}

const brief = (units: ListLine[]): string => units.map(({ count, name }) => `${count} × ${name}`).join(", ");

function confirmation(best: Best): Child {
  const matchup = (name: string, score: Score, points?: number) => ({
    ...scored([name, points !== undefined && h("small", {}, `${points} points`)], score),
    odd: score.score + score.score_error < 0.5,
  });
  return plotScores("Its scores, in fresh games", "Against", [
    ...(best.against.length > 1 ? [matchup("The whole field", best)] : []),
    ...best.against.map((enemy) => matchup(heading(enemy.name), enemy, enemy.points)),
    ...(best.written ? [matchup("The army as written", best.written, best.written.points)] : []),
    ...(best.counter ? [matchup("The counter-list", best.counter)] : []),
  ]);
}

const search = ({ leaders }: Best): Child =>
  plotScores(
    "The search's leaders, flattered by luck",
    "List",
    leaders.map((leader) => scored(brief(leader.units), leader)),
  );

function buttons(game: string, name: string, yaml: string): Child {
  const play = async () => {
    await keep("armies", game, await fileOf(name, yaml));
    location.hash = `#/field/${game}`;
  };
  const edit = async () => openInBuilder(game, await fileOf(name, yaml));
  return h(
    "div.orders",
    {},
    h("button.primary.play", { onclick: () => play().catch(report) }, "Play with it"),
    h("button.edit", { onclick: () => edit().catch(report) }, "Open it in the builder"),
    saveButton("Save the YAML", "armies", game, name, yaml),
  );
}

const painter =
  (game: string) =>
  (best: Best, { yaml, running }: Inquiry<Best>): Child => [
    best.list && drawList(`The best list for ${best.budget} points`, best.list.units),
    best.list && yaml && !running && buttons(game, best.list.name, yaml),
    best.games > 0 ? confirmation(best) : search(best),
    best.counter && drawList("The counter-list: the same cards, built to beat it", best.counter.units),
  ];

export const bestList: Tool<Best> = {
  name: "best-list",
  verb: "Find the best list",
  about:
    "Searches the legal lists that your points buy of the army's cards. " +
    "It then plays the winner in fresh games, and says what beats it.",
  agent: "level3",
  fields: (fields) => [
    fields.armyAndEnemy(),
    fields.side("It plays"),
    fields.text("Points", "points", "The army's cap, or its points", "numeric"),
    fields.wholeUnits(),
  ],
  request(fields) {
    const { points, wholeUnits } = fields.choices;
    return { ...sides(fields), points: points === "" ? 0 : readWhole(points, "The points", 1), wholeUnits };
  },
  painter,
};
