// A scene, small enough for a list.

import { s } from "../dom";
import { type Scene, sideClass } from "../scene";
import { disc, outline, rectangle } from "./shapes";

/** A piece is drawn no smaller than this share of the table's width. */
const leastWidth = 1 / 45;

export function thumbnail({ size, ground = [], marks = [], pieces = [], flipped }: Scene): SVGElement {
  const [width, height] = size;
  const dots = (seat: number) =>
    pieces
      .filter((piece) => piece.seat === seat)
      .map((piece) => disc(piece.at, Math.max(piece.width, width * leastWidth) / 2))
      .join("");
  return s(
    "svg.thumbnail",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
    s(
      "g",
      { transform: flipped ? `matrix(-1 0 0 1 ${width} 0)` : `matrix(1 0 0 -1 0 ${height})` },
      s("path.grass", { d: rectangle([0, 0], size) }),
      ground.map((shape) => s("path.feature", { "data-style": shape.style, d: outline(shape) })),
      marks.filter(({ style }) => style === "objective").map((shape) => s("path.prize", { d: outline(shape) })),
      [0, 1].map((seat) => s(`path.force.${sideClass(seat)}`, { d: dots(seat) })),
    ),
  );
}
