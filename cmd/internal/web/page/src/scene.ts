// The scene vocabulary, as env/kit/scene defines it.

export type Point = [number, number];
/** 0 or 1, or -1 for nobody. */
export type Seat = number;

export interface Shape {
  style: string;
  form: "polygon" | "line" | "circle" | "squares";
  points: Point[];
  radius?: number;
  seat: Seat;
  label?: string;
}

export interface Piece {
  id: string;
  card: string;
  seat: Seat;
  model: string;
  at: Point;
  facing: number;
  width: number;
  depth?: number;
  leader?: boolean;
}

export interface Figure {
  name: string;
  value: string;
}

export interface Card {
  id: string;
  seat: Seat;
  title: string;
  name?: string;
  model: string;
  status?: string;
  tag?: string;
  at?: Point;
  aside?: Point;
  strength: number;
  states?: { name: string; rule?: string; bad?: boolean }[];
  profiles?: { name?: string; figures?: Figure[]; notes?: string[] }[];
  points?: number;
  entry?: number;
  defaults?: Figure[];
}

export interface Button {
  label: string;
  action: string;
  repeats?: boolean;
  spent?: boolean;
}

export interface Decision {
  prompt: string;
  rule?: string;
  urgent?: boolean;
  focus?: string;
  ready?: string[];
  buttons?: Button[];
  proposal?: string;
  again?: boolean;
  routine?: string;
}

export interface Standing {
  goals: string[];
  leader: Seat;
  why: string;
  left?: string;
}

export interface Routine {
  id: string;
  label: string;
  answers: { id: string; label: string }[];
}

export interface Caution {
  threats?: string[];
  shapes?: Shape[];
  warnings?: string[];
  odds?: { label: string; value: number }[];
}

export interface Cells {
  columns: string[];
  lit?: [number, number][];
}

export interface Side {
  name: string;
  army: string;
  role?: string;
  figures?: Figure[];
}

export interface Scene {
  size: Point;
  unit: string;
  grid?: boolean;
  flipped?: boolean;
  ground?: Shape[];
  marks?: Shape[];
  pieces?: Piece[];
  cards?: Card[];
  sides: [Side, Side];
  turn: number;
  clock: string;
  standing?: Standing;
  routines?: Routine[];
  decision?: Decision;
}

export interface Mark {
  handle: string;
  at: Point;
  on: string;
}

export interface Gesture {
  card: string;
  tool: string;
  marks: Mark[];
}

export interface Tool {
  id: string;
  label: string;
  input: "drag" | "aim" | "pick";
  hint: string;
  rule?: string;
}

export interface Sketch {
  tools?: Tool[];
  buttons?: Button[];
  tool?: string;
  next?: string;
  targets?: string[];
  shapes?: Shape[];
  ghosts?: Piece[];
  loose?: boolean;
  pivot?: { at: Point; facing: number; arm: number };
  action?: string;
}

export interface Trace {
  words: string;
  card?: string;
  shapes?: Shape[];
  ghosts?: Piece[];
  notes?: string[];
}

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const distance = (a: Point, b: Point): number => Math.hypot(...minus(a, b));

/** Returns the point a share of the way from one to another. */
export const between = (a: Point, b: Point, share: number): Point => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
];

/** Returns the point at a distance from another, in a direction given in degrees. */
export function toward(from: Point, degrees: number, length: number): Point {
  const angle = (degrees * Math.PI) / 180;
  return plus(from, [length * Math.cos(angle), length * Math.sin(angle)]);
}

/** Returns the direction from one point to another, in degrees. */
export const bearing = (from: Point, to: Point): number =>
  (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;

/** Rounds an angle to a whole one from 0 to 359. */
export const degrees = (angle: number): number => ((Math.round(angle) % 360) + 360) % 360;

export const edges = (corners: Point[]): [Point, Point][] =>
  corners.map((a, i) => [a, corners[(i + 1) % corners.length] ?? a]);

/** Returns where a tape from a point meets each of the two nearest edges of a table. */
export const tapeEnds = ([x, y]: Point, [width, depth]: Point): Point[] => [
  [x > width / 2 ? width : 0, y],
  [x, y > depth / 2 ? depth : 0],
];

export function middle(points: Point[]): Point {
  const [x, y] = points.reduce(plus, [0, 0]);
  return [x / points.length, y / points.length];
}

/** Returns the class that gives an element a side's colour and shape. */
export const sideClass = (seat: Seat): string => (seat < 0 ? "neutral" : `side${seat}`);
