// An army as a tree of values: its list of units, and the cards that they name.

import { isTree, type Tree, type Value } from "../screens/editor";

/** An army's list is its first array of trees. */
export const listKey = (army: Tree): string =>
  Object.entries(army).find(([, value]) => Array.isArray(value) && value.every(isTree))?.[0] ?? "";

export const listOf = (army: Tree): Tree[] => (army[listKey(army)] ?? []) as Tree[];

/** Returns the cards that an army defines, such as models and weapons: in trees by name, or in further arrays. */
export function definedCards(army: Tree): { section: string; name: string; card: Tree }[] {
  return Object.entries(army).flatMap(([section, cards]) =>
    Object.entries(typeof cards === "object" && cards !== listOf(army) ? (cards ?? {}) : {}).flatMap(([key, card]) =>
      isTree(card) ? [{ section, name: Array.isArray(cards) ? String(card.name) : key, card }] : [],
    ),
  );
}

/** Returns the cards that a value names, as in "6 x regular", and those that they name in turn. */
export function named(army: Tree, value: Value, found: ReturnType<typeof definedCards> = []): typeof found {
  if (typeof value === "object" && value !== null) {
    for (const [key, part] of Object.entries(value)) if (key !== "name") named(army, part, found);
  } else if (typeof value === "string") {
    for (const one of definedCards(army).filter(
      ({ name }) => name === value || name === value.replace(/^\d+ (x )?/, ""),
    )) {
      if (found.some(({ card }) => card === one.card)) continue;
      found.push(one);
      named(army, one.card, found);
    }
  }
  return found;
}
