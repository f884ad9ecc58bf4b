// Draws the selection over the table: its outline, its measurements, and the handles that change it.

import { type Child, fill, s } from "../dom";
import { bearing, between, distance, edges, middle, type Piece, type Point, plus, tapeEnds, toward } from "../scene";
import type { Board } from "../table/board";
import { polygon, polyline } from "../table/shapes";
import { centreOf, type Item, outline, rotate } from "./plan";

/** In pixels: the least room between two handles, and how far out the knob is. */
const room = 13;
const arm = 30;

/** Everything here is drawn in pixels, so that it keeps its size at any zoom. */
export class Handles {
  private readonly element = s("svg.handles");
  private held?: Item | Piece[];

  constructor(private readonly board: Board) {
    board.element.append(this.element);
    board.element.addEventListener("camera", () => this.show(this.held));
  }

  show(held?: Item | Piece[]): void {
    this.held = held;
    fill(this.element, this.board.camera.ready && held && (Array.isArray(held) ? this.unit(held) : this.item(held)));
  }

  private pixels(points: Point[]): Point[] {
    return points.map((point) => this.board.camera.toScreen(point));
  }

  private unit(pieces: Piece[]): Child {
    const [first] = pieces;
    if (!first || this.board.scene?.grid) return [];
    const centre = middle(pieces.map(({ at }) => at));
    const reach = Math.max(...pieces.map(({ at, width, depth }) => distance(at, centre) + (depth ?? width) / 2));
    return [this.tapes(centre), this.knob(centre, first.facing, reach)];
  }

  private item(item: Item): Child {
    const [centre, corners, grid] = [centreOf(item), outline(item), this.board.scene?.grid];
    if (corners.length === 0) return [!grid && this.tapes(centre), this.dot("ring", centre, 17)];
    const reach = item.size ? item.size[1] / 2 : Math.max(...corners.map((corner) => distance(corner, centre)));
    return [
      s("path.outline", { d: polygon(this.pixels(corners)) }),
      !grid && [this.tapes(centre), this.knob(centre, knobAngle(item), reach)],
      item.size ? this.sides(item, item.size) : this.corners(corners),
    ];
  }

  /** Measures from a point to the two nearest edges of the table. */
  private tapes(at: Point): Child {
    return tapeEnds(at, this.board.scene?.size ?? [0, 0]).map((end) => [
      s("path.measure", { d: polyline(this.pixels([at, end])) }),
      this.label("distance", end, distance(at, end)),
    ]);
  }

  private label(kind: string, at: Point, length: number): SVGElement {
    const [x, y] = this.board.camera.toScreen(at);
    const text = `${+length.toFixed(1)}${this.board.scene?.grid ? "" : this.board.scene?.unit}`;
    const width = 7 * text.length + 8;
    return s(
      `g.${kind}`,
      {},
      s("rect", { x: x - width / 2, y: y - 9, width, height: 18, rx: 4 }),
      s("text", { x, y }, text),
    );
  }

  private dot(kind: string, at: Point, r: number): SVGElement {
    const [cx, cy] = this.board.camera.toScreen(at);
    return s(`circle.${kind}`, { cx, cy, r });
  }

  private handle(name: string, at: Point, r = 5): SVGElement {
    return s(
      `g.handle.${name.split(" ")[0]}`,
      { "data-handle": name },
      this.dot("hit", at, room - 3),
      this.dot("nub", at, r),
    );
  }

  private knob(centre: Point, angle: number, reach: number): Child {
    const at = toward(centre, angle, reach + (arm + room) / this.board.camera.scale);
    return [s("path.measure", { d: polyline(this.pixels([centre, at])) }), this.handle("turn", at, 7)];
  }

  /** A handle on each side of a rectangle and, if there is room, on each corner. */
  private sides(item: Item, size: Point): Child {
    const least = room / this.board.camera.scale;
    const point = (x: number, y: number, out = 0) =>
      plus(
        centreOf(item),
        rotate([x * (Math.max(size[0] / 2, least) + out), y * (Math.max(size[1] / 2, least) + out)], item.angle ?? 0),
      );
    const roomy = Math.min(...size) > 3 * least;
    const shown = (x: number, y: number) => (x && y ? roomy : x || y);
    return [
      this.label("length", point(0, -1, 1.6 * least), size[0]),
      this.label("length", point(1, 0, 2.2 * least), size[1]),
      [-1, 0, 1].map((x) =>
        [-1, 0, 1].filter((y) => shown(x, y)).map((y) => this.handle(`side ${x} ${y}`, point(x, y))),
      ),
    ];
  }

  /** A handle on each corner, and one on each long edge that makes a new corner. */
  private corners(corners: Point[]): Child {
    const pixel = 1 / this.board.camera.scale;
    return edges(corners).map(([a, b], i) => {
      const half = between(a, b, 0.5);
      const outside = toward(half, bearing(middle(corners), half), 22 * pixel);
      const long = distance(a, b) > 3 * room * pixel;
      return [
        long && [this.label("length", outside, distance(a, b)), this.handle(`edge ${i}`, half, 3.5)],
        this.handle(`corner ${i}`, a),
      ];
    });
  }
}

/** The direction of an item's knob. A shape without an angle of its own has it over its first corner. */
export const knobAngle = (item: Item): number =>
  item.corners?.[0] ? bearing(centreOf(item), item.corners[0]) : (item.angle ?? 0) + 90;
