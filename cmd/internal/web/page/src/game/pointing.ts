// What a spot on the table means, given the gesture so far and the game's answer to it.

import type { Gesture, Mark, Scene, Sketch, Tool } from "../scene";
import type { Spot } from "../table/pointer";

export interface Pointing {
  scene?: Scene;
  gesture: Gesture;
  sketch?: Sketch;
}

export const toolOf = (sketch?: Sketch): Tool | undefined => sketch?.tools?.find(({ id }) => id === sketch.tool);

/** Returns the piece that a spot marks as a target. A tag stands for its unit. */
export function targetAt({ piece, card }: Spot, { scene, sketch }: Pointing): string | undefined {
  const targets = sketch?.targets ?? [];
  if (piece) return targets.find((id) => id === piece);
  return scene?.pieces?.find((piece) => piece.card === card && targets.includes(piece.id))?.id;
}

/** Returns the mark that a click would make, or nothing if it would select. */
export function markAt(spot: Spot, pointing: Pointing): Mark | undefined {
  const { scene, gesture, sketch } = pointing;
  const [input, on] = [toolOf(sketch)?.input, targetAt(spot, pointing)];
  // An aiming tool takes every click, unless it is only the game's guess at what is wanted.
  const guessed = !gesture.tool && sketch?.targets && !sketch.next;
  // A unit that is yet to be placed often goes right beside another, so a tag or a near miss does not select that.
  const placing = input === "drag" && !scene?.pieces?.some((piece) => piece.card === gesture.card);
  const selects = spot.card && spot.card !== gesture.card && (input !== "aim" || guessed) && (spot.direct || !placing);
  if (!input || (!on && (input === "pick" || selects))) return undefined;
  const tagged = on && !spot.piece ? scene?.pieces?.find((piece) => piece.id === on)?.at : undefined;
  return { handle: sketch?.next ?? "main", at: tagged ?? spot.at, on: on ?? "" };
}
