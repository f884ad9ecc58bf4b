// The player's own armies and scenarios, which the server keeps as files beside the saved games.

import { call, Failure, reasonOf } from "./api";
import { dismiss, h, notify } from "./dom";
import type { Source } from "./sources";

export type SheetKind = "armies" | "scenarios";

/** A game's files, the latest last. */
export type Library = Record<SheetKind, Source[]>;

/** A file's name in the library, and its path on the server's machine. */
export interface Kept {
  name: string;
  path: string;
}

type IfTaken = "replace" | "keep-both";

export const fetchLibrary = (game: string) => call<Library>(`library/${encodeURIComponent(game)}`);

const send = (kind: string, game: string, file: Source, ifTaken?: IfTaken) =>
  call<Kept>(`library/${encodeURIComponent(game)}/${kind}`, { ...file, ifTaken });

let lastKept = "";

/** Returns the player's file that was last kept, from among some sources. */
export const latestOf = (sources: Source[]): Source | undefined =>
  sources.find(({ name, text }) => text && name === lastKept) ?? sources.findLast(({ text }) => text);

/** Adds a file to the library. If another has its name it asks what to do, and never ends if the player does not say. */
export async function keep(kind: SheetKind, game: string, file: Source): Promise<Kept> {
  const kept = await send(kind, game, file).catch(async (error) => {
    if (!(error instanceof Failure) || error.status !== 409) throw error;
    return send(kind, game, file, await ask(error.message));
  });
  lastKept = kept.name;
  return kept;
}

function ask(question: string): Promise<IfTaken> {
  return new Promise((resolve) => {
    const answer = (choice: IfTaken, label: string) => {
      const onclick = () => {
        dismiss();
        resolve(choice);
      };
      return h(`button.${choice}`, { onclick }, label);
    };
    notify(question, " ", answer("keep-both", "Keep both"), " ", answer("replace", "Replace it"));
  });
}

/** Moves into the library the files that the first release kept in this browser. Those that fail stay for next time. */
export async function moveFromBrowser(): Promise<string[]> {
  const faults: string[] = [];
  for (const key of Object.keys(localStorage)) {
    const [, kind, game] = /^(armies|scenarios)\/(.+)$/.exec(key) ?? [];
    if (!kind || !game) continue;
    try {
      for (const file of JSON.parse(localStorage.getItem(key) ?? "[]")) await send(kind, game, file, "keep-both");
      localStorage.removeItem(key);
    } catch (error) {
      faults.push(`The ${kind} of ${game} in this browser could not be saved as files: ${reasonOf(error)}`);
    }
  }
  return faults;
}
