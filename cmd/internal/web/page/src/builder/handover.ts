// An army that another screen hands to the builder.

import type { Source } from "../sources";

let handed: Source | undefined;

export function openInBuilder(game: string, army: Source): void {
  handed = army;
  location.hash = `#/army/${game}`;
}

export function takeHanded(): Source | undefined {
  const army = handed;
  handed = undefined;
  return army;
}
