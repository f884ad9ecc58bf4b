// A line chart.

import { h, s } from "../dom";
import { distance, type Point } from "../scene";
import { disc, polygon, polyline } from "../table/shapes";
import { hideTip, showTipAt } from "../tip";

/** Says that the true value is above a figure, below it, or may be far off on either side. */
export type Bound = "lower" | "upper" | "loose";

export interface Series {
  name: string;
  points: Point[];
  /** The half-width of each point's interval. */
  errors?: number[];
  /** Figures that are no values. They are drawn as arrows, apart from the line. */
  bounds?: { at: Point; bound: Bound }[];
}

const [width, height, left, right, top, bottom] = [560, 260, 52, 22, 10, 40];
const colours = ["#e3bd6d", "#6aa7f0", "#ee7c66", "#7cc79a", "#c39be8", "#66cfd6", "#e891bd", "#b9c46a"];

/** Returns round numbers that span some values. */
function ticks(values: number[]): number[] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = (high - low || Math.abs(high) || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((n) => n * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from(
    { length: Math.max(Math.ceil(high / step) - first, 1) + 1 },
    (_, i) => +((first + i) * step).toPrecision(10),
  );
}

function scale(marks: number[], from: number, to: number): (value: number) => number {
  const [low = 0, high = 1] = [marks[0], marks.at(-1)];
  return (value) => from + ((to - from) * (value - low)) / (high - low);
}

const boundWords: Record<Bound, string> = { lower: "at least", upper: "at most", loose: "roughly" };

const arrowLength = 14;

/** Draws a bar at a bound, with an arrow to where the value lies. */
function arrow([x, y]: Point, bound: Bound): string {
  const ways = { lower: [-1], upper: [1], loose: [-1, 1] }[bound];
  const shafts = ways.map((way) => `M${x},${y}v${way * arrowLength}m-4,${-way * 5}l4,${way * 5}l4,${-way * 5}`);
  return `M${x - 5},${y}h10${shafts.join("")}`;
}

export function chart(title: string, across: string, all: Series[]): HTMLElement {
  const series = all.filter(({ points, bounds = [] }) => points.length + bounds.length > 0);
  if (series.length === 0)
    return h("figure.chart", {}, h("figcaption", {}, title), h("p.faint", {}, "There is nothing to draw yet."));
  const edge = ({ points, errors }: Series, sign: number) =>
    points.map(([x, y], i): Point => [x, y + sign * (errors?.[i] ?? 0)]);
  const spread = series.flatMap((one) => [
    ...edge(one, 1),
    ...edge(one, -1),
    ...(one.bounds ?? []).map(({ at }) => at),
  ]);
  const [xs, ys] = [ticks([0, ...spread.map((p) => p[0])]), ticks(spread.map((p) => p[1]))];
  const room = series.some(({ bounds }) => bounds?.length) ? arrowLength : 0;
  const [x, y] = [scale(xs, left, width - right), scale(ys, height - bottom - room, top + room)];
  const place = (points: Point[]) => points.map((p): Point => [x(p[0]), y(p[1])]);
  const number = (n: number) =>
    n.toLocaleString("en-GB", { notation: Math.abs(n) < 1e4 ? "standard" : "compact", maximumSignificantDigits: 4 });
  const lines = series.map((one, i) =>
    s(
      "g",
      { color: colours[i % colours.length] },
      one.bounds?.map(({ at, bound }) => s(`path.line.bound.${bound}`, { d: arrow([x(at[0]), y(at[1])], bound) })),
      one.errors &&
        one.points.length > 0 &&
        s("path.band", { d: polygon(place([...edge(one, 1), ...edge(one, -1).reverse()])) }),
      one.points.length > 0 &&
        s("path.line", { d: polyline(place(one.points)), "stroke-dasharray": i < colours.length ? undefined : "5 4" }),
      s("path.dot", {
        d: place(one.errors ? one.points : one.points.slice(-1))
          .map((at) => disc(at, 3))
          .join(""),
      }),
    ),
  );
  const key = (one: Series, i: number) =>
    h(
      "span",
      {},
      s("svg", { viewBox: "0 0 2 2" }, s("circle", { cx: 1, cy: 1, r: 1, fill: colours[i % colours.length] })),
      one.name,
    );
  const readings = series.flatMap(({ name, points, errors, bounds = [] }) => [
    ...points.map((at, i) => ({ name, at, value: number(at[1]) + (errors ? ` ± ${number(errors[i] ?? 0)}` : "") })),
    ...bounds.map(({ at, bound }) => ({ name, at, value: `${boundWords[bound]} ${number(at[1])}` })),
  ]);
  const tell = (event: PointerEvent) => {
    const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse());
    const away = ({ at }: { at: Point }) => distance([x(at[0]), y(at[1])], [pointer.x, pointer.y]);
    const { name, at, value } = readings.reduce((best, one) => (away(one) < away(best) ? one : best));
    showTipAt(event, [h("p", {}, h("b", {}, name), ": ", value), h("small", {}, `${across}: ${number(at[0])}`)]);
  };
  const picture: SVGGraphicsElement = s(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": title,
      onpointermove: tell,
      onpointerdown: tell,
      onpointerleave: hideTip,
    },
    ys.map((n) => [
      s("path.rule", { d: `M${left},${y(n)}H${width - right}` }),
      s("text", { x: left - 8, y: y(n) + 4, "text-anchor": "end" }, number(n)),
    ]),
    xs.map((n) => s("text", { x: x(n), y: height - bottom + 17, "text-anchor": "middle" }, number(n))),
    s("text", { x: (left + width - right) / 2, y: height - 4, "text-anchor": "middle" }, across),
    lines,
  );
  return h(
    "figure.chart",
    {},
    h("figcaption", {}, title),
    picture,
    series.length > 1 && h("div.key", {}, series.map(key)),
  );
}
