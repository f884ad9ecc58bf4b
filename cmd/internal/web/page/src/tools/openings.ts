// The choices before the first turn, compared by whole games.

import { arrange, type Child, fill, h, heading } from "../dom";
import type { Scene } from "../scene";
import { Board } from "../table/board";
import type { Answer, Inquiry, Score } from "./answers";
import { plotScores, scored } from "./plot";
import type { Tool } from "./question";

interface Choice extends Score {
  actions: string[];
  own: boolean;
}

interface Topic {
  seat: number;
  topic: string;
  tried: number;
  clear: boolean;
  choices: Choice[];
}

interface Opening extends Answer {
  armies: [string, string];
  questions: Topic[];
}

/** Words a choice by its actions, with those that repeat counted. */
function words({ actions }: Choice): string {
  const steps = actions.filter((action) => action !== "done").map((action) => action.replace(/^buy /, ""));
  const counted = [...new Set(steps)].map((step) => {
    const times = steps.filter((other) => other === step).length;
    return times > 1 ? `${times} × ${step}` : step;
  });
  return heading(counted.join(", ") || "nothing");
}

/** One topic's plot, and the map of whichever of its choices the player picks. */
class Comparison {
  private readonly board = new Board();
  private readonly scores = h("div");
  private readonly picture = h("div.picture", {}, this.board.element);
  readonly element = h("div.comparison");
  private picked = 0;
  private drawn = "";

  show(title: string, topic: Topic, maps: Scene[]): HTMLElement {
    const key = JSON.stringify([title, topic, this.picked]);
    if (key === this.drawn) return this.element;
    this.drawn = key;
    const pick = (i: number) => {
      this.picked = i;
      this.show(title, topic, maps);
      this.scores.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
    };
    const name = (choice: Choice, i: number) => {
      const label = choice.actions.length > 1 && maps[i] ? `${heading(topic.topic)} ${i + 1}` : words(choice);
      const pressed = String(i === this.picked);
      return [
        maps[i] ? h("button.choice", { "aria-pressed": pressed, onclick: () => pick(i) }, label) : label,
        choice.own && h("small", {}, "the agent's own"),
      ];
    };
    const verdict = topic.clear ? "The first is clearly best" : "The first two are too close to call";
    const estimates = topic.choices.map((choice, i) => scored(name(choice, i), choice));
    fill(this.scores, plotScores([title, h("small", {}, `${verdict}, of ${topic.tried} tried.`)], "Choice", estimates));
    const map = maps[this.picked] ?? maps[0];
    const orders = h("p.faint", {}, "As actions: ", h("code", {}, topic.choices[this.picked]?.actions.join("; ")));
    arrange(this.element, this.scores, map && [this.picture, orders]);
    if (map) this.board.show(map);
    return this.element;
  }
}

function painter(): (answer: Opening, inquiry: Inquiry<Opening>) => Child {
  const comparisons = new Map<string, Comparison>();
  return ({ armies, questions, seed }, { maps = [] }) =>
    questions.map((topic, i) => {
      const comparison = comparisons.get(`${seed} ${i}`) ?? new Comparison();
      comparisons.set(`${seed} ${i}`, comparison);
      const title = `${topic.seat ? "Red" : "Blue"}, ${armies[topic.seat]}: ${topic.topic}`;
      return comparison.show(title, topic, maps[i] ?? []);
    });
}

export const openings: Tool<Opening> = {
  name: "openings",
  verb: "Compare the openings",
  about:
    "Plays whole games after each choice of who goes first, of edge, of purchases and of deployment, " +
    "and draws the best. If the scenario leaves the table to chance, the seed draws one.",
  agent: "level3",
  fields: (fields) => [fields.bothArmies(), fields.side("Advice for")],
  request: ({ table, choices: { seat } }) => ({ ...table, seats: seat ? [Number(seat)] : [] }),
  painter,
};
