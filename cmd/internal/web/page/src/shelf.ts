// The armies and scenarios that the player has made, which this browser keeps for the start page.

import type { Source } from "./api";

type Shelf = "armies" | "scenarios";

export const kept = (shelf: Shelf, game: string): Source[] => JSON.parse(localStorage.getItem(`${shelf}/${game}`) ?? "[]");

/** Puts a file last on a shelf, in place of any of its name. */
export function keep(shelf: Shelf, game: string, file: Source): void {
  localStorage.setItem(`${shelf}/${game}`, JSON.stringify([...kept(shelf, game).filter(({ name }) => name !== file.name), file]));
}
