// Paints the ground. A piece's outline is exactly its shape in the rules; the rest is scenery,
// scattered from a seed that its place gives, so that it looks the same at every visit.

import { type Child, s } from "../dom";
import { bearing, between, distance, edges, middle, type Point, plus, type Scene, type Shape, toward } from "../scene";
import { disc, polygon, polyline } from "./shapes";

function generator(seed: number): () => number {
  let state = Math.floor(seed) >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

const paint = (d: string | string[], fill: string, opacity = 1) =>
  s("path", { d: [d].flat().join(""), fill, "fill-opacity": opacity });

function stroke(d: string | string[], colour: string, width: number, more: Record<string, string | number> = {}) {
  const line = { "stroke-linecap": "round", "stroke-linejoin": "round", ...more };
  return s("path", { d: [d].flat().join(""), fill: "none", stroke: colour, "stroke-width": width, ...line });
}

/** A convex piece of terrain, with the means to scatter things on it. */
class Plot {
  readonly random: () => number;
  readonly centre: Point;
  readonly d: string;

  constructor(
    readonly corners: Point[],
    readonly grain: number,
  ) {
    this.centre = middle(corners);
    this.random = generator(this.centre[0] * 7919 + this.centre[1] * 104729);
    this.random();
    this.d = polygon(corners);
  }

  get edges(): [Point, Point][] {
    return edges(this.corners);
  }

  /** How far inside a point is. */
  depth(p: Point): number {
    const side = ([a, b]: [Point, Point], q: Point) =>
      ((b[0] - a[0]) * (q[1] - a[1]) - (b[1] - a[1]) * (q[0] - a[0])) / distance(a, b);
    return Math.min(...this.edges.map((edge) => side(edge, p) * Math.sign(side(edge, this.centre))));
  }

  private get radius(): number {
    return Math.max(...this.corners.map((corner) => distance(corner, this.centre)));
  }

  /** The direction of its longest edge, in degrees. */
  get bearing(): number {
    const [a, b] = this.edges.toSorted((one, other) => distance(...other) - distance(...one))[0] as [Point, Point];
    return bearing(a, b);
  }

  /** Returns the line across the plot that runs with its longest edge, some way off its centre. */
  chord(offset = 0, inset = 0): [Point, Point] {
    const from = toward(this.centre, this.bearing + 90, offset);
    const end = (angle: number) => {
      let [near, far] = [0, this.radius];
      for (let i = 0; i < 10; i++) {
        const half = (near + far) / 2;
        if (this.depth(toward(from, angle, half)) > 0) near = half;
        else far = half;
      }
      return toward(from, angle, Math.max(near - inset, 0));
    };
    return [end(this.bearing), end(this.bearing + 180)];
  }

  /** Returns the offsets of chords that are a gap apart. */
  rows(gap: number): number[] {
    const count = Math.ceil(this.radius / gap);
    const offsets = Array.from({ length: 2 * count + 1 }, (_, i) => (i - count) * gap);
    return offsets.filter((offset) => this.depth(toward(this.centre, this.bearing + 90, offset)) > gap / 4);
  }

  /** Returns points about a gap apart, in grains, and at least an inset inside. */
  scatter(gap: number, inset: number): Point[] {
    const step = Math.max(gap * this.grain, this.radius / 14);
    const points: Point[] = [];
    for (let y = -this.radius, row = 0; y < this.radius; y += step * 0.87, row++) {
      for (let x = -this.radius + ((row % 2) * step) / 2; x < this.radius; x += step) {
        const point = toward(plus(this.centre, [x, y]), this.random() * 360, this.random() * step * 0.35);
        if (this.depth(point) > inset * this.grain) points.push(point);
      }
    }
    return points.length > 0 ? points : [this.centre];
  }

  /** Returns points a gap apart, in grains, along its length. */
  along(gap: number): Point[] {
    const [a, b] = this.chord(0, (gap * this.grain) / 2);
    const count = Math.max(Math.round(distance(a, b) / (gap * this.grain)), 1);
    return Array.from({ length: count + 1 }, (_, i) => between(a, b, i / count));
  }

  /** Returns a ragged outline round a point. Its radius is in grains. */
  lump(at: Point, radius: number, corners = 6): Point[] {
    const turn = this.random() * 360;
    const reach = () => radius * this.grain * (0.75 + this.random() * 0.35);
    return Array.from({ length: corners }, (_, i) => toward(at, turn + (360 * i) / corners, reach()));
  }

  shadow(d: string | string[], height: number): SVGElement {
    const fall = height * this.grain;
    return s("g", { transform: `translate(${fall} ${-fall})` }, paint(d, "#10180a", 0.38));
  }

  /** Paints trees or bushes. Their radius is in grains. */
  foliage(places: Point[], radius: number, [dark, mid, light]: [string, string, string]): Child {
    const crowns = places.map((at) => ({
      at,
      r: radius * this.grain * (0.8 + this.random() * 0.4),
      turn: this.random() * 72,
    }));
    const layer = (size: number, lift: number) =>
      crowns.flatMap(({ at, r, turn }) =>
        [0, 1, 2, 3, 4].map((i) =>
          disc(toward(toward(at, 135, lift * r), turn + 72 * i, r * size * 0.48), r * size * 0.56),
        ),
      );
    const shade = crowns.map(({ at, r }) => disc(at, r));
    return [
      this.shadow(shade, radius * 0.3),
      paint(layer(1, 0), dark),
      paint(layer(0.76, 0.12), mid),
      paint(layer(0.4, 0.3), light),
    ];
  }

  stones(places: Point[], radius: number, colour: string): Child {
    const lumps = places.map((at) => polygon(this.lump(at, radius * (0.6 + this.random() * 0.7))));
    return [this.shadow(lumps, radius * 0.3), paint(lumps, colour)];
  }

  ripples(colour: string): Child {
    const g = this.grain;
    const waves = this.scatter(1.7, 0.7).map(
      (at) => `M${at[0] - g / 2},${at[1]}q${g / 4},${g / 5} ${g / 2},0t${g / 2},0`,
    );
    return stroke(waves, colour, g * 0.07, { "stroke-opacity": 0.7 });
  }

  tufts(colour: string): Child {
    const blades = this.scatter(0.9, 0.3).flatMap((at) =>
      [55, 90, 125].map((a) => polyline([at, toward(at, a, this.grain * 0.36)])),
    );
    return stroke(blades, colour, this.grain * 0.07);
  }
}

function water(p: Plot): Child {
  const shore = p.grain * 0.3;
  return [
    stroke(p.d, "#a49a6c", shore),
    paint(p.d, "#4b83a0"),
    stroke(p.d, "#79aab9", shore / 2),
    p.ripples("#b4d9e3"),
  ];
}

function building(p: Plot): Child {
  const half = p.depth(p.centre);
  const ridge = p.chord(0, half * 0.7);
  const nearest = (corner: Point) => (distance(corner, ridge[0]) < distance(corner, ridge[1]) ? ridge[0] : ridge[1]);
  const hue = p.random() < 0.6 ? "16 42%" : "212 9%";
  const slopes = p.edges.map(([a, b]) => {
    const [x, y] = between(a, b, 0.5);
    const sunlit = Math.cos(Math.atan2(y - p.centre[1], x - p.centre[0]) - (3 * Math.PI) / 4);
    return paint(polygon([a, b, nearest(b), nearest(a)]), `hsl(${hue} ${42 + 11 * sunlit}%)`);
  });
  const courses = [0.25, 0.5, 0.75].map((share) =>
    polygon(p.corners.map((corner) => between(corner, nearest(corner), share))),
  );
  const hips = p.corners.map((corner) => polyline([corner, nearest(corner)]));
  const lines = stroke([p.d, polyline(ridge), ...hips], "#2e211b", p.grain * 0.07, { "stroke-opacity": 0.7 });
  return [p.shadow(p.d, 0.45), slopes, stroke(courses, "#000", p.grain * 0.04, { "stroke-opacity": 0.18 }), lines];
}

function ruin(p: Plot): Child {
  const inner = p.corners.map((corner) => between(corner, p.centre, (p.grain * 0.5) / distance(corner, p.centre)));
  const walls = inner.map((corner, i) => {
    const stub = (to: Point | undefined) => between(corner, to ?? corner, 0.16 + p.random() * 0.3);
    return polyline([stub(inner.at(i - 1)), corner, stub(inner[(i + 1) % inner.length])]);
  });
  const square = { "stroke-linecap": "butt", "stroke-linejoin": "miter" };
  const fall = `translate(${p.grain * 0.2} ${-p.grain * 0.2})`;
  return [
    paint(p.d, "#8d8672"),
    stroke(p.d, "#6a644f", p.grain * 0.1),
    p.stones(p.scatter(1.1, 0.6), 0.2, "#b3ab98"),
    p.stones(p.scatter(1.9, 0.7), 0.26, "#93614b"),
    stroke(walls, "#10180a", p.grain * 0.5, { ...square, "stroke-opacity": 0.4, transform: fall }),
    stroke(walls, "#d0c8b4", p.grain * 0.42, square),
  ];
}

function rock(p: Plot): Child {
  const top = p.corners.map((corner) => toward(between(corner, p.centre, 0.3 + p.random() * 0.3), 135, p.grain * 0.15));
  const cracks = p.corners.map((corner, i) => polyline([corner, top[i] ?? corner]));
  return [
    p.shadow(p.d, 0.35),
    paint(p.d, "#6f6e68"),
    paint(polygon(top), "#a09e94"),
    stroke([p.d, ...cracks], "#45443f", p.grain * 0.07),
  ];
}

function wall(p: Plot): Child {
  const half = Math.min(p.depth(p.centre) / p.grain, 0.5);
  return [
    p.shadow(p.d, 0.16),
    paint(p.d, "#77736a"),
    p.stones(p.along(Math.max(half * 1.3, 0.3)), half * 0.95, "#bdb8aa"),
  ];
}

function fence(p: Plot): Child {
  const posts = p.along(0.9);
  const rails = polyline(posts.map((at, i) => toward(at, p.bearing + 90, (i % 2 ? 0.16 : -0.16) * p.grain)));
  return [
    paint(p.d, "#4c4a25", 0.4),
    stroke(rails, "#35250f", p.grain * 0.24),
    stroke(rails, "#c29a62", p.grain * 0.13),
  ];
}

function wire(p: Plot): Child {
  const coils = p.along(0.3).map((at) => disc(at, p.grain * 0.28));
  return [paint(p.d, "#3c3a2a", 0.3), stroke(coils, "#dfe3e4", p.grain * 0.05)];
}

function hill(p: Plot): Child {
  const contour = (share: number) =>
    polygon(p.corners.map((corner) => toward(between(corner, p.centre, share), 135, share * p.grain)));
  return ["#8b9552", "#9aa05c", "#abab69"].map((colour, i) => [
    p.shadow(contour(i * 0.26), 0.14),
    paint(contour(i * 0.26), colour),
  ]);
}

const leaves: [string, string, string] = ["#24421f", "#37602b", "#54803a"];

const painters: Record<string, (p: Plot) => Child> = {
  wood: (p) => [
    paint(p.d, "#3a5429"),
    stroke(p.d, "#2c4220", p.grain * 0.12),
    p.foliage(p.scatter(1.45, 0.45), 0.88, leaves),
  ],
  hedge: (p) => [
    paint(p.d, "#24421f"),
    p.foliage(p.along(0.55), Math.min(p.depth(p.centre) / p.grain + 0.12, 0.7), leaves),
  ],
  scrub: (p) => [paint(p.d, "#8a9150", 0.8), p.foliage(p.scatter(1.3, 0.4), 0.38, ["#4b5c2a", "#66783a", "#8c9b50"])],
  rough: (p) => [paint(p.d, "#8e7f55", 0.85), p.tufts("#6b6a38"), p.stones(p.scatter(1.4, 0.4), 0.24, "#b0a78f")],
  field: (p) => {
    const furrows = p.rows(p.grain * 0.55).map((offset) => polyline(p.chord(offset, p.grain * 0.25)));
    const crop = { "stroke-dasharray": `${p.grain * 0.06} ${p.grain * 0.26}` };
    return [
      paint(p.d, "#a68d45"),
      stroke([p.d, ...furrows], "#7d6832", p.grain * 0.12),
      stroke(furrows, "#dcc36a", p.grain * 0.27, crop),
    ];
  },
  marsh: (p) => {
    const pools = p.scatter(1.6, 0.7).map((at) => polygon(p.lump(at, 0.55, 9)));
    return [paint(p.d, "#566e4b"), paint(pools, "#5d8b95"), p.tufts("#b3b36b")];
  },
  road: (p) => [
    paint(p.d, "#b3a179"),
    stroke(
      [-0.3, 0.3].map((o) => polyline(p.chord(o * p.depth(p.centre)))),
      "#998760",
      p.grain * 0.12,
    ),
  ],
  trench: (p) => [
    stroke(p.d, "#b7a276", p.grain * 0.3),
    paint(p.d, "#5f4c30"),
    stroke(polyline(p.chord(0, p.grain * 0.2)), "#33271a", p.grain * 0.3),
  ],
  minefield: (p) => {
    const mines = p.scatter(0.8, 0.25).map((at) => disc(at, p.grain * 0.14));
    return [
      paint(p.d, "#6b4a2a", 0.5),
      paint(mines, "#1d1a16"),
      stroke(p.d, "#f0c040", p.grain * 0.08, { "stroke-dasharray": p.grain * 0.3 }),
    ];
  },
  ...{ water, pond: water, river: water, building, ruin, rock, wall, fence, wire, hill },
};

/** Returns a shape's convex plots: itself, or each of its squares. */
function plots(shape: Shape, grain: number): Plot[] {
  if (shape.form !== "squares") return [new Plot(shape.points, grain)];
  return shape.points.map(
    (at) =>
      new Plot(
        [45, 135, 225, 315].map((angle) => toward(at, angle, 0.68)),
        grain * 0.62,
      ),
  );
}

/** Paints grass with flat colours alone: a browser is slow to draw filters, gradients and scaled pictures. */
function meadow([width, height]: Point): Child {
  const random = generator(7);
  const span = Math.max(width, height);
  const anywhere = (): Point => [random() * width, random() * height];
  const patch = () => {
    const [at, radius] = [anywhere(), span * (0.04 + 0.09 * random())];
    const rim = Array.from({ length: 9 }, (_, i) => toward(at, 40 * i, radius * (0.6 + 0.7 * random())));
    const curves = rim.map((corner, i) => `${corner} ${between(corner, rim[(i + 1) % 9] as Point, 0.5)}`);
    return `M${between(rim[8] as Point, rim[0] as Point, 0.5)}Q${curves.join(" ")}Z`;
  };
  const tuft = () =>
    `${polyline([anywhere()])}l${-span / 300},${span / 170}l${span / 300},${-span / 330}l${span / 300},${span / 300}Z`;
  const many = (count: number, make: () => string) => Array.from({ length: count }, make);
  return [
    s("rect", { width, height, fill: "#71864b" }),
    s(
      "g",
      { "clip-path": "url(#table)" },
      ["#6e8449", "#74884c", "#6c8348", "#778a4e"].map((colour) => paint(many(9, patch), colour)),
      ["#627a40", "#84965a"].map((colour) => paint(many(130, tuft), colour)),
    ),
  ];
}

export function drawGround(scene: Scene, grain: number): Child {
  const [width, height] = scene.size;
  const frame = (out: number, fill: string) =>
    s("rect", { x: -out, y: -out, width: width + 2 * out, height: height + 2 * out, fill });
  return [
    s("clipPath", { id: "table" }, s("rect", { width, height })),
    frame(grain * 0.75, "#3f2c1c"),
    frame(grain * 0.35, "#65492d"),
    meadow(scene.size),
    scene.grid && grid(scene.size),
    terrain(scene, grain),
  ];
}

function terrain(scene: Scene, grain: number): Child {
  return (scene.ground ?? []).map((shape) =>
    s(
      "g.terrain",
      { "data-label": shape.label ?? shape.style },
      plots(shape, grain).map(painters[shape.style] ?? ((p) => paint(p.d, "#8e7f55"))),
    ),
  );
}

function grid([width, height]: Point): SVGElement {
  const columns = Array.from({ length: width }, (_, x) => `M${x},0v${height}`);
  const rows = Array.from({ length: height }, (_, y) => `M0,${y}h${width}`);
  return stroke([...columns, ...rows], "#1d2b10", 0.03, { "stroke-opacity": 0.35 });
}
