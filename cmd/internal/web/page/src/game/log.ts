// The log: each step in plain words, with its dice.

import type { Line } from "../api";
import { type Child, h, s } from "../dom";
import { type Point, sideClass } from "../scene";
import { disc } from "../table/shapes";

/** The places of a D6's pips on a grid of three by three, counted row by row. */
const pips = ["", "4", "26", "246", "0268", "02468", "023568"];

export function die(sides: number, face: number): Child {
  const places = sides === 6 ? pips[face] : undefined;
  if (!places) return h("span.die.many", { title: `D${sides}` }, face);
  const centres = [...places].map(Number).map((n): Point => [5 + 5 * (n % 3), 5 + 5 * Math.floor(n / 3)]);
  return s(
    "svg.die",
    { viewBox: "0 0 20 20", role: "img", "aria-label": face },
    s("path", { d: centres.map((at) => disc(at, 2)).join("") }),
  );
}

/** Joins rolls of one purpose that others came between, so that a volley takes one row. */
function gather(rolls: NonNullable<Line["rolls"]>): Map<string, Child[]> {
  const rows = new Map<string, Child[]>();
  for (const { label, sides, faces } of rolls) {
    rows.set(label, [...(rows.get(label) ?? []), ...faces.map((face) => die(sides, face))]);
  }
  return rows;
}

/** Records number the seats, and the page calls them by their colours. */
const bySide = (text: string) => text.replace(/\bseat 0\b/gi, "Blue").replace(/\bseat 1\b/gi, "Red");

export function drawLine(line: Line): HTMLElement {
  return h(
    `li.step.${sideClass(line.seat)}`,
    {},
    line.words && h("p.emblem", {}, line.words),
    [...gather(line.rolls ?? [])].map(([label, dice]) => h("p.roll", {}, h("small", {}, label), dice)),
    (line.events ?? []).flatMap((text) => text.split("; ")).map((text) => h("p.event", {}, bySide(text))),
  );
}
