// Draws the shapes that lie over the terrain: zones, objectives, reach, sight and lines.

import { s } from "../dom";
import { bearing, distance, type Point, type Shape, sideClass, toward } from "../scene";

export const polyline = (points: Point[]): string => `M${points.map((p) => p.map((n) => +n.toFixed(2))).join("L")}`;
export const polygon = (points: Point[]): string => `${polyline(points)}Z`;

export function disc([x, y]: Point, radius: number): string {
  const r = +radius.toFixed(3);
  return `M${(x - r).toFixed(2)},${y.toFixed(2)}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0Z`;
}

export const rectangle = ([x, y]: Point, [width, height]: Point): string => `M${x},${y}h${width}v${height}h${-width}Z`;

export function outline(shape: Shape): string {
  switch (shape.form) {
    case "circle":
      return shape.points.map((centre) => disc(centre, shape.radius ?? 0)).join("");
    case "squares":
      return shape.points.map(([x, y]) => rectangle([x - 0.5, y - 0.5], [1, 1])).join("");
    case "line":
      return polyline(shape.points);
    default:
      return polygon(shape.points);
  }
}

/** Grain is the size of small details, which suits the table whatever its unit. */
export function drawShape(shape: Shape, size: Point, grain: number): SVGElement {
  const d = shape.style === "sight" ? rectangle([0, 0], size) + outline(shape) : outline(shape);
  const group = s(`g.shape.${shape.style}.${shape.form}.${sideClass(shape.seat)}`, {}, s("path.body", { d }));
  const [first] = shape.points;
  if (shape.style === "objective" && first) group.append(flag(first, shape, grain));
  if (shape.style === "blast" && shape.form === "circle" && first) {
    const arms = [0, 90].map((angle) =>
      polyline([toward(first, angle, grain * 0.7), toward(first, angle, -grain * 0.7)]),
    );
    group.append(s("path.cross", { d: arms.join("") }));
  }
  if (shape.style === "path") group.append(arrowhead(shape.points, grain));
  return group;
}

function flag(at: Point, { seat, label = "" }: Shape, grain: number): SVGElement {
  const star = Array.from({ length: 10 }, (_, i) => toward(at, 90 + 36 * i, grain * (i % 2 ? 0.27 : 0.66)));
  const plate =
    seat === 1 ? polygon([0, 90, 180, 270].map((angle) => toward(at, angle, grain * 1.2))) : disc(at, grain * 0.9);
  return s(
    "g",
    { "data-term": `Objective ${label}` },
    s("path.plate", { d: plate }),
    s("path.star", { d: polygon(star) }),
  );
}

function arrowhead(points: Point[], grain: number): SVGElement {
  const tip = points.at(-1);
  const from = tip && points.findLast((point) => distance(point, tip) > grain / 10);
  if (!tip || !from) return s("g");
  const back = bearing(tip, from);
  return s("path.head", {
    d: polygon([tip, toward(tip, back + 24, grain * 0.8), toward(tip, back - 24, grain * 0.8)]),
  });
}
