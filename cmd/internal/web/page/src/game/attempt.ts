// An action in the making, and how the table draws it.

import type { Draft } from "../api";
import type { Mark, Shape } from "../scene";
import type { Overlay } from "../table/board";

export interface Attempt {
  draft: Draft;
  marks: Mark[];
  /** What the pointer is only passing over, if anything. */
  passing?: "mark" | "button";
  /** Set if it comes from a button, and not from marks. */
  byButton: boolean;
  dragging: boolean;
}

/** Draws an attempt or, while that makes no action, what else there is to show. */
export function overlayOf({ draft, passing, byButton }: Attempt, otherwise: Overlay, goal?: Shape): Overlay {
  const { sketch = {}, trace, preview, caution } = draft;
  const idle = preview ? undefined : otherwise;
  // A button's action owes nothing to the tool in hand, whose reach and knob would only confuse it.
  const apart = byButton && trace?.shapes;
  const own = sketch.shapes?.filter(({ style }) => !apart || style !== "reach");
  return {
    shapes: [own, caution?.shapes, (trace ?? idle)?.shapes, goal].flatMap((some) => some ?? []),
    ghosts: sketch.ghosts ?? trace?.ghosts ?? idle?.ghosts,
    loose: sketch.loose,
    pivot: passing === "mark" || apart ? undefined : sketch.pivot,
    refused: preview?.legal === false,
  };
}
