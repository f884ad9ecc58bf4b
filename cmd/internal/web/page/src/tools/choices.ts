// What the player has chosen on the tools' forms. It is kept for each game, from one tool to the next.

import type { Source } from "../sources";

export interface Choices {
  scenario?: Source;
  /** The armies in place of the scenario's: both, or neither. */
  armies: (Source | undefined)[];
  /** The army whose cards are asked about, and its one enemy. */
  army?: Source;
  against?: Source;
  seat: string;
  card: string;
  points: string;
  wholeUnits: boolean;
  agent: string;
  /** The games to play, as a multiple of the tool's usual number. */
  effort: string;
  seed: string;
}

const byGame = new Map<string, Choices>();

export function choicesFor(game: string): Choices {
  const choices = byGame.get(game) ?? {
    armies: [undefined, undefined],
    seat: "",
    card: "",
    points: "",
    wholeUnits: false,
    agent: "",
    effort: "1",
    seed: "",
  };
  byGame.set(game, choices);
  return choices;
}

/** Opens a tool with an army or a table that the player has just made. */
export function takeTo(tool: string, game: string, brought: Partial<Choices>): void {
  Object.assign(choicesFor(game), brought);
  location.hash = `#/${tool}/${game}`;
}
