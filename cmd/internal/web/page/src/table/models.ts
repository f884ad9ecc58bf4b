// Draws miniatures from above. Each faces east in a circle of radius 1.

import { type Child, s } from "../dom";
import { type Piece, type Point, sideClass, toward } from "../scene";
import { disc, polygon, rectangle } from "./shapes";

const part = (look: string, d: string) => s(`path.${look}`, { d });
const box = (left: number, right: number, half: number, y = 0) => rectangle([left, y - half], [right - left, 2 * half]);
const shoulders = "M-.12,-.66a.36,.66 0 1 0 0,1.32a.36,.66 0 1 0 0,-1.32Z";
const soldier = (arms: string, head = "helmet"): Child => [
  part("steel", arms),
  part("coat", shoulders),
  part(head, disc([-0.04, 0], 0.33)),
];
const tracks = part.bind(null, "steel", box(-0.82, 0.78, 0.15, 0.45) + box(-0.82, 0.78, 0.15, -0.45));
const wheels = (...axles: number[]) =>
  axles.flatMap((x) => [0.42, -0.42].map((y) => box(x - 0.17, x + 0.17, 0.1, y))).join("");
const hull = "M-.78,-.4H.6L.8,-.26V.26L.6,.4H-.78Z";

const models: Record<string, () => Child> = {
  rifleman: () => soldier(box(-0.1, 1.02, 0.08, -0.3)),
  gunner: () => soldier(`${box(-0.1, 1.22, 0.12, -0.28)}M.8,-.28l.26,.42l.1,-.06l-.2,-.36l.2,-.36l-.1,-.06Z`),
  rocket: () => [soldier(""), part("steel", `${box(-0.85, 0.85, 0.14, -0.42)}M.75,-.42l.2,.22l.32,-.22l-.32,-.22Z`)],
  officer: () => soldier(box(0, 0.8, 0.07, -0.42), "cap"),
  zombie: () => [part("rot", box(0, 0.85, 0.1, 0.42) + box(0, 0.72, 0.1, -0.42)), soldier("", "rot")],
  squad: () =>
    (
      [
        [0.32, 0],
        [-0.26, 0.42],
        [-0.26, -0.42],
      ] as Point[]
    ).map((at) => placed(at, 0.52, "rifleman")),
  horse: () => [
    part("hide", "M-1.25,0C-1.25,-.62 .3,-.56 .62,-.2L1.3,-.13V.13L.62,.2C.3,.56 -1.25,.62 -1.25,0Z"),
    placed([-0.15, 0], 0.8, "rifleman"),
  ],
  cannon: () => [
    part(
      "hide",
      box(-0.9, 0, 0.1) + box(-0.06, 0.08, 0.5) + box(-0.42, 0.44, 0.07, 0.48) + box(-0.42, 0.44, 0.07, -0.48),
    ),
    part("brass", "M-.3,-.16L.9,-.09V.09L-.3,.16Q-.46,0 -.3,-.16Z"),
    [0.62, -0.62].map((y) => placed([-0.68, y], 0.34, "officer")),
  ],
  car: () => [
    part("steel", wheels(-0.45, 0.45)),
    part("coat", hull),
    part("well", box(-0.62, 0.16, 0.28)),
    part("steel", disc([-0.22, 0], 0.15) + box(-0.2, 0.62, 0.04)),
  ],
  carrier: () => [
    tracks(),
    part("coat", hull),
    part("well", box(-0.68, 0.1, 0.28)),
    part("helmet", disc([0.36, 0.1], 0.16)),
    part("steel", box(0.4, 0.92, 0.035, 0.1)),
  ],
  tank: () => [
    tracks(),
    part("coat", hull),
    part("well", box(-0.72, -0.5, 0.26)),
    part("steel", box(0.1, 1.15, 0.055)),
    part("helmet", "M-.42,-.22L-.1,-.33L.3,-.2V.2L-.1,.33L-.42,.22Z"),
    part("well", disc([-0.14, 0.08], 0.1)),
  ],
  artillery: () => [
    tracks(),
    part("coat", hull),
    part("well", box(-0.66, 0.3, 0.3)),
    part("steel", box(-0.4, 0.7, 0.07, 0.12) + box(-0.4, 0.7, 0.07, -0.12)),
  ],
  engine: () => [
    tracks(),
    part("coat", box(-0.86, 0.8, 0.44)),
    part(
      "steel",
      box(0, 1.15, 0.05, 0.1) + box(0, 1.15, 0.05, -0.1) + box(0, 0.6, 0.03, 0.62) + box(0, 0.6, 0.03, -0.62),
    ),
    part("helmet", box(-0.5, 0.25, 0.29) + disc([0, 0.6], 0.16) + disc([0, -0.6], 0.16)),
  ],
  helicopter: () => [
    part("steel", box(-0.15, 0.5, 0.03, 0.36) + box(-0.15, 0.5, 0.03, -0.36)),
    part("coat", `M.75,0C.7,-.4 -.1,-.36 -.3,-.08L-1,-.04V.04L-.3,.08C-.1,.36 .7,.4 .75,0Z${box(-1, -0.88, 0.22)}`),
    part("rotor", disc([0.12, 0], 0.86)),
    part(
      "steel",
      [40, 130].map((a) => polygon([a - 3, a + 3, a + 177, a + 183].map((b) => toward([0.12, 0], b, 0.86)))).join(""),
    ),
  ],
  jet: () => [
    part(
      "coat",
      "M1.05,0L.35,.15L-.35,.9H-.58L-.35,.16L-.68,.14L-.9,.42H-1L-.88,0L-1,-.42H-.9L-.68,-.14L-.35,-.16L-.58,-.9H-.35L.35,-.15Z",
    ),
    part("steel", "M.7,0Q.4,.14 .2,0Q.4,-.14 .7,0Z"),
  ],
  bunker: () => [
    part("steel", box(0, 1, 0.07)),
    part("helmet", box(-0.55, 0.55, 0.55)),
    part("well", box(-0.3, 0.3, 0.3)),
  ],
  marker: () => [part("ring", disc([0, 0], 0.52)), part("helmet", disc([0, 0], 0.16))],
};

function placed(at: Point, scale: number, model: string): SVGElement {
  return s("g", { transform: `translate(${at}) scale(${scale})` }, (models[model] ?? models.marker)?.());
}

/** The first side's bases are round, and the second's have corners. */
function roundBase(seat: number): string {
  return seat === 1
    ? polygon([0, 60, 120, 180, 240, 300].map((angle) => toward([0, 0], angle, 1.08)))
    : disc([0, 0], 1);
}

function single(piece: Piece): SVGElement {
  const base = roundBase(piece.seat);
  return s(
    "g",
    { transform: `scale(${piece.width / 2})` },
    part("halo", disc([0, 0], 1.3)),
    part("base", base),
    placed([0, 0], 0.9, piece.model),
    piece.leader && part("lead", base),
  );
}

/** How much ground one figure in a block stands on, from front to back and across. */
const footing: Record<string, Point> = { horse: [2, 1], cannon: [2, 2], officer: [1, 1] };

function block(piece: Piece, depth: number): SVGElement {
  const [deep, wide] = footing[piece.model] ?? [0.75, 0.8];
  const [ranks, files] = [Math.max(Math.round(depth / deep), 1), Math.max(Math.round(piece.width / wide), 1)];
  const figures = Array.from({ length: ranks * files }, (_, i) => {
    const at: Point = [
      depth * ((Math.floor(i / files) + 0.5) / ranks - 0.5),
      piece.width * (((i % files) + 0.5) / files - 0.5),
    ];
    return placed(at, piece.model === "horse" ? 0.66 : wide * 0.47, piece.model);
  });
  const [x, y] = [depth / 2, piece.width / 2];
  const tray = { x: -x, y: -y, width: depth, height: piece.width, rx: piece.seat === 1 ? 0 : 0.3 };
  const nose = Math.min(0.55, y * 0.6);
  const champion =
    piece.seat === 1
      ? `M${x},${-nose}l${nose},${nose}l${-nose},${nose}Z`
      : `M${x},${-nose * 0.8}a.1,.1 0 0 1 0,${nose * 1.6}Z`;
  return s(
    "g",
    {},
    s("rect.halo", { x: -x - 0.2, y: -y - 0.2, width: depth + 0.4, height: piece.width + 0.4, rx: 0.3 }),
    part("nose", champion),
    s("rect.base", tray),
    figures,
  );
}

export function drawPiece(piece: Piece): SVGGraphicsElement {
  const group = s(
    `g.piece.${sideClass(piece.seat)}`,
    { "data-piece": piece.id },
    piece.depth ? block(piece, piece.depth) : single(piece),
  );
  movePiece(group, piece.at, piece.facing);
  return group;
}

/** Moves a piece, turning it the short way round. */
export function movePiece(group: SVGElement, [x, y]: Point, facing: number): void {
  const last = Number(group.dataset.facing ?? facing);
  const turned = facing + 360 * Math.round((last - facing) / 360);
  group.dataset.facing = String(turned);
  group.style.transform = `translate(${x}px, ${y}px) rotate(${turned}deg)`;
}

/** Returns the picture for a card. */
export function portrait(model: string, seat: number): SVGElement {
  const figure = s(
    "g",
    { transform: "rotate(-90)" },
    part("base", roundBase(seat)),
    placed([0, 0], model === "horse" ? 0.7 : 0.85, model),
  );
  return s(`svg.portrait.${sideClass(seat)}`, { viewBox: "-1.15 -1.15 2.3 2.3", "aria-hidden": "true" }, figure);
}
