// What the server says of the questions that it answers by playing games.

import type { Scene } from "../scene";

export interface Score {
  score: number;
  score_error: number;
  games: number;
}

/** What every answer has, however far it has got. */
export interface Answer {
  game: string;
  agent: string;
  seed: string;
  played: number;
  planned: number;
  stage?: string;
  summary: string;
}

/** How a tool's latest question stands. */
export interface Inquiry<A extends Answer = Answer> {
  running: boolean;
  stopped?: boolean;
  answer?: A;
  /** The army or scenario that the answer proposes. */
  yaml?: string;
  maps?: (Scene[] | null)[];
  fault?: string;
  /** The screen of another question that is running. */
  elsewhere?: string;
}

/** Some like units of a list. */
export interface ListLine {
  name: string;
  count: number;
  points: number;
  cards: string[];
}

/** What an army adds up to, beside what it is allowed. */
export interface Total {
  name: string;
  points: number;
  price_list?: boolean;
  max_points?: number;
  units: ListLine[];
  limits?: { name: string; taken: number; most: number }[];
}
