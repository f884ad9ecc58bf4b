import type { Point } from "../scene";

function overlap(a: DOMRect, b: DOMRect): number {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return Math.max(across, 0) * Math.max(Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top), 0);
}

/** Finds the place for a box, a gap away from some others, that is most on the screen and covers least of what is taken. */
export function beside(around: DOMRect[], [width, height]: Point, gap: number, screen: DOMRect, taken: DOMRect[]): DOMRect {
  const [left, right] = [Math.min(...around.map((box) => box.left)) - gap, Math.max(...around.map((box) => box.right)) + gap];
  const [top, bottom] = [Math.min(...around.map((box) => box.top)) - gap, Math.max(...around.map((box) => box.bottom)) + gap];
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
  ];
  const places = corners.map((corner) => new DOMRect(...corner, width, height));
  const costs = places.map((box, rank) =>
    taken.reduce((sum, other) => sum + overlap(box, other), 12 * rank + width * height - overlap(box, screen)),
  );
  return places[costs.indexOf(Math.min(...costs))] as DOMRect;
}
