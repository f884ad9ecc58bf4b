// The things that can be put on the table, each with a picture of itself.

import { h, heading, s } from "../dom";
import type { Point, Scene } from "../scene";
import { drawShape } from "../table/shapes";
import { drawGround } from "../table/terrain";
import { fresh, type Kind, shapeOf } from "./plan";
import type { PlanStore } from "./plan-store";

const [width, height] = [9, 6];

function swatch(kind: Kind): SVGElement {
  const thin = kind.size !== undefined && kind.size[0] > 3 * kind.size[1];
  const size: Point = thin ? [7.5, 1.2] : [6.4, 4.4];
  const shape = shapeOf({ ...fresh(kind, [width / 2, height / 2]), size }, { ...kind, radius: kind.radius && 2.5 });
  const picture = kind.radius
    ? drawShape(shape, [width, height], 1.6)
    : s("g", {}, drawGround({ size: [width, height], ground: [shape] } as Scene, 1.1)).querySelector(".terrain");
  return s(
    "svg",
    { viewBox: `0 0 ${width} ${height}` },
    s("g", { transform: `matrix(1 0 0 -1 0 ${height})` }, picture),
  );
}

export class Palette {
  readonly element: HTMLElement;

  constructor(private readonly store: PlanStore) {
    const take = (kind: Kind) => store.select(undefined, kind === store.adding ? undefined : kind);
    const button = (kind: Kind) =>
      h(
        "button",
        { "data-kind": kind.name, title: kind.about, onclick: () => take(kind) },
        swatch(kind),
        heading(kind.name),
      );
    this.element = h("div.kinds", {}, store.work.kinds.map(button));
  }

  draw(): void {
    for (const button of this.element.children) {
      button.setAttribute("aria-pressed", String(button.getAttribute("data-kind") === this.store.adding?.name));
    }
  }
}
