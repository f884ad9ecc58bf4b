import { h, s } from "../dom";
import { percent } from "../figures";
import { type Point, sideClass } from "../scene";
import { polygon, polyline } from "../table/shapes";
import { hideTip, showTipAt } from "../tip";
import { drawSwing } from "./account";
import { causes, type Review } from "./review";

const [width, height] = [1000, 100];

/** Blue's chance of winning over a game, in which each change has the colour of its cause. */
export class Graph {
  private readonly cursor = h("i.cursor");
  readonly element: HTMLElement;

  /** Pointing at it goes to a step, of so many. */
  constructor(
    review: Review,
    private readonly steps: number,
    go: (step: number) => void,
  ) {
    const place = (step: number, chance: number): Point => [
      (width * step) / Math.max(steps, 1),
      height * (1 - Math.min(Math.max(chance, 0), 1)),
    ];
    const curve = [place(0, review.start)];
    const strokes = new Map<string, string>();
    for (const step of review.steps) {
      const acting = causes(step).filter(({ change }) => change !== 0);
      let chance = step.before;
      curve.push(place(step.entry, chance));
      for (const [i, { look, change }] of acting.entries()) {
        chance += change;
        curve.push(place(step.entry + (i + 1) / acting.length, chance));
        strokes.set(look, (strokes.get(look) ?? "") + polyline(curve.slice(-2)));
      }
    }
    curve.push(place(steps, review.result));
    const picture = s(
      "svg",
      {
        viewBox: `0 0 ${width} ${height}`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": "Blue's chance of winning",
      },
      [0, 1].map((seat) => {
        const half = {
          y: (seat * height) / 2,
          width,
          height: height / 2,
          viewBox: `0 ${(seat * height) / 2} ${width} ${height / 2}`,
        };
        return s(
          "svg",
          half,
          s(`path.share.side${seat}`, { d: polygon([place(0, 0.5), ...curve, place(steps, 0.5)]) }),
        );
      }),
      s("path.even", { d: polyline([place(0, 0.5), place(steps, 0.5)]) }),
      s("path.curve", { d: polyline(curve) }),
      [...strokes].map(([look, d]) => s(`path.cause.${look}`, { d })),
    );
    // Neighbours take turns in two rows, clear of the curve.
    const order = review.mistakes.map(({ entry }) => entry).sort((a, b) => a - b);
    const marks = review.mistakes.map(({ entry }, i) => {
      const step = review.steps.find((step) => step.entry === entry);
      const mark = h(`b.rank.${sideClass(step?.seat ?? -1)}`, {}, i + 1);
      Object.assign(mark.style, {
        left: this.across(entry),
        top: `${((step?.before ?? 0) > 0.5 ? 68 : 11) + 21 * (order.indexOf(entry) % 2)}%`,
      });
      return mark;
    });
    const point = (event: PointerEvent) => {
      const { left, width } = this.element.getBoundingClientRect();
      const step = Math.round((steps * (event.clientX - left)) / width);
      if (event.buttons === 1) go(step);
      const judged = review.steps.findLast(({ entry }) => entry < step);
      const chance = h("p", {}, h("b", {}, `Step ${step}`), `: Blue ${percent(judged?.after ?? review.start)} to win`);
      showTipAt(event, [chance, judged && h("p.swings", {}, drawSwing(judged))]);
    };
    const axis = [h("small", {}, "Blue wins"), h("small", {}, "Red wins")];
    this.element = h(
      "div.graph",
      { onpointerdown: point, onpointermove: point, onpointerleave: hideTip },
      picture,
      axis,
      this.cursor,
      marks.reverse(),
    );
  }

  private across(step: number): string {
    return `${(100 * step) / Math.max(this.steps, 1)}%`;
  }

  show(step: number): void {
    this.cursor.style.left = this.across(step);
  }
}
