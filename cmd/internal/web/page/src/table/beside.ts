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

export const grow = ({ left, top, right, bottom }: Box, by: number): Box => ({
  left: left - by,
  top: top - by,
  right: right + by,
  bottom: bottom + by,
});

export const union = (boxes: Box[]): Box => ({
  left: Math.min(...boxes.map(({ left }) => left)),
  top: Math.min(...boxes.map(({ top }) => top)),
  right: Math.max(...boxes.map(({ right }) => right)),
  bottom: Math.max(...boxes.map(({ bottom }) => bottom)),
});

export function overlap(a: Box, b: Box): number {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return Math.max(across, 0) * Math.max(Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top), 0);
}

/** Lists the places for a box that touch another, the likeliest first. */
export function around({ left, top, right, bottom }: Box, [width, height]: Point): Box[] {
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
  return corners.map((corner) => box(corner, [width, height]));
}

/** Moves a box the least way that puts it inside another. */
export function within({ left, top, right, bottom }: Box, screen: Box): Box {
  const [width, height] = [right - left, bottom - top];
  const x = Math.max(Math.min(left, screen.right - width), screen.left);
  return box([x, Math.max(Math.min(top, screen.bottom - height), screen.top)], [width, height]);
}

/** What each later place must save, in square pixels, to be taken. */
const placeCost = 4;

/** Picks the place that is most on the screen and covers least of what is taken. */
export function clearest(places: Box[], screen: Box, taken: Box[]): Box {
  const region = union(places);
  const near = taken.filter((other) => overlap(region, other) > 0);
  const costs = places.map((place, rank) =>
    near.reduce((sum, other) => sum + overlap(place, other), placeCost * rank - overlap(place, screen)),
  );
  return places[costs.indexOf(Math.min(...costs))] as Box;
}
