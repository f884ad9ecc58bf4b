import type { Point } from "../scene";

/** A rectangle of the screen. A DOMRect is several times slower to read. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const box = ([left, top]: Point, [width, height]: Point): Box => ({
  left,
  top,
  right: left + width,
  bottom: top + height,
});

function overlap(a: Box, b: Box): number {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return Math.max(across, 0) * Math.max(Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top), 0);
}

/** Finds the place for a box, a gap away from some others, that is most on the screen and covers least of what is taken. */
export function beside(around: Box[], [width, height]: Point, gap: number, screen: Box, taken: Box[]): Box {
  const [left, right] = [
    Math.min(...around.map((one) => one.left)) - gap,
    Math.max(...around.map((one) => one.right)) + gap,
  ];
  const [top, bottom] = [
    Math.min(...around.map((one) => one.top)) - gap,
    Math.max(...around.map((one) => one.bottom)) + gap,
  ];
  const [x, y] = [(left + right - width) / 2, (top + bottom - height) / 2];
  const corners: Point[] = [
    [x, bottom],
    [x, top - height],
    [right, y],
    [left - width, y],
    [right, bottom],
    [left - width, bottom],
    [right, top - height],
    [left - width, top - height],
    [x, bottom + height],
    [x, top - 2 * height],
  ];
  const places = corners.map((corner) => box(corner, [width, height]));
  const costs = places.map((place, rank) =>
    taken.reduce((sum, other) => sum + overlap(place, other), 12 * rank + width * height - overlap(place, screen)),
  );
  return places[costs.indexOf(Math.min(...costs))] as Box;
}
