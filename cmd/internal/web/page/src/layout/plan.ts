// A scenario as the layout editor holds it, and the geometry of the things on its table.

import {
  bearing,
  degrees,
  distance,
  edges,
  middle,
  minus,
  type Piece,
  type Point,
  plus,
  type Scene,
  type Seat,
  type Shape,
  toward,
} from "../scene";
import type { Tree } from "../screens/editor";
import type { Source } from "../sources";

/** Kinds and items are as env/internal/scene defines them. */
export interface Kind {
  name: string;
  style: string;
  about: string;
  size?: Point;
  round?: boolean;
  radius?: number;
  points?: number;
}

export interface Item {
  kind: string;
  at?: Point;
  size?: Point;
  angle?: number;
  round?: boolean;
  corners?: Point[];
  points?: number;
}

export interface Plan {
  layout: { size: Point; items: Item[] };
  armies: Source[];
  options: Tree;
  steps: unknown[];
  places: { piece: string; at: Point; facing: number }[];
}

/** What the rules make of a plan. With a fault, its armies are not on the table. */
export interface Verdict {
  scene: Scene;
  warnings?: string[];
  next: Seat;
  fault?: string;
  yaml: string;
}

export const tidy = (n: number): number => Math.round(100 * n) / 100;
export const snap = (n: number, step: number): number => tidy(Math.round(n / step) * step);
export const tidyPoint = ([x, y]: Point): Point => [tidy(x), tidy(y)];
export const rotate = ([x, y]: Point, angle: number): Point => toward(toward([0, 0], angle, x), angle + 90, y);

export const centreOf = (item: Item): Point => item.at ?? middle(item.corners ?? []);

/** Returns the corners of a piece of terrain, and none for a point. */
export function outline({ at, size, angle = 0, round, corners }: Item): Point[] {
  if (!at || !size) return corners ?? [];
  const [x, y] = [size[0] / 2, size[1] / 2];
  // biome-ignore format: a row for each shape
  const half: Point[] = round
    ? [[x, -y / 2], [x, y / 2], [x / 2, y], [-x / 2, y]]
    : [[x, -y], [x, y]];
  return [0, 180].flatMap((turn) => half.map((offset) => plus(at, rotate(offset, angle + turn))));
}

/** Reports whether a point is in an item, or within a margin of it. */
export function covers(item: Item, point: Point, margin: number): boolean {
  const sides = edges(outline(item)).map(([a, b]) => rotate(minus(point, a), -bearing(a, b))[1]);
  if (sides.length === 0) return distance(centreOf(item), point) < 3 * margin;
  return sides.every((side) => side > -margin) || sides.every((side) => side < margin);
}

/** Shifts an item, and turns it about its middle. */
export function displace(item: Item, by: Point, turn = 0): Item {
  const centre = centreOf(item);
  const move = (point: Point) => tidyPoint(plus(plus(centre, by), rotate(minus(point, centre), turn)));
  if (item.corners) return { ...item, corners: item.corners.map(move) };
  return { ...item, at: move(centre), angle: item.size && degrees((item.angle ?? 0) + turn) };
}

/** Is {@link displace} for some pieces together. */
export function displacePieces(pieces: Piece[], by: Point, turn = 0): Piece[] {
  const { corners = [] } = displace({ kind: "", corners: pieces.map(({ at }) => at) }, by, turn);
  return pieces.map((piece, i) => ({ ...piece, at: corners[i] ?? piece.at, facing: degrees(piece.facing + turn) }));
}

/** Pulls the sides of a rectangle that a handle is on, each given as -1, 0 or 1, and leaves the others where they are. */
export function stretch(item: Item, sides: Point, by: Point, step: number): Item {
  const { at = [0, 0], size = [0, 0], angle = 0 } = item;
  const pull = rotate(by, -angle);
  const length = (axis: 0 | 1) =>
    sides[axis] ? Math.max(snap(size[axis] + sides[axis] * pull[axis], step), step) : size[axis];
  const grown: Point = [length(0), length(1)];
  const shift = rotate([(sides[0] * (grown[0] - size[0])) / 2, (sides[1] * (grown[1] - size[1])) / 2], angle);
  return { ...item, size: grown, at: tidyPoint(plus(at, shift)) };
}

/** Keeps an item's middle on the table, and on a grid the whole of it on its squares. */
export function settle(item: Item, table: Point, grid: boolean): Item {
  const { at, size = [1, 1] } = item;
  if (!at) return item;
  const whole: Point = [Math.max(Math.round(size[0]), 1), Math.max(Math.round(size[1]), 1)];
  const along = (axis: 0 | 1) => {
    const half = grid ? whole[axis] / 2 : 0;
    return Math.max(Math.min(grid ? Math.round(at[axis] - half) + half : at[axis], table[axis] - half), half);
  };
  return { ...item, at: [along(0), along(1)], size: grid ? item.size && whole : item.size };
}

export const fresh = ({ name, size, round, points }: Kind, at: Point): Item => ({
  kind: name,
  at,
  size,
  round,
  points,
});

export function shapeOf(item: Item, { style, radius }: Kind): Shape {
  return {
    style,
    radius,
    seat: -1,
    form: radius ? "circle" : "polygon",
    points: radius ? [centreOf(item)] : outline(item),
  };
}
