// The bubble that says what an action would do, or which rule refuses it.

import type { Draft, Frame } from "../api";
import { type Child, h, patch } from "../dom";
import { percent } from "../figures";
import { cite } from "../rulebook";
import type { Point } from "../scene";
import type { Board } from "../table/board";
import type { Attempt } from "./attempt";
import { actionButton } from "./buttons";

/** Games give chances from 0 to 1, under labels that say so. */
export const isChance = (label: string): boolean => /\bchance\b/i.test(label);

const figure = (label: string, value: number): string => (isChance(label) ? percent(value) : String(+value.toFixed(2)));

export function drawPreview({ preview, trace, caution }: Draft, rules: string): Child {
  if (!preview?.legal) return h("p.refusal", {}, preview?.refusal?.reason, " ", cite(rules, preview?.refusal?.rule));
  const odds = [...(caution?.odds ?? []), ...(preview.odds ?? [])]
    .filter(({ label, value }) => value !== 0 || isChance(label))
    .map(({ label, value }) => h("tr", {}, h("th", {}, label), h("td", {}, figure(label, value))));
  return [
    h("p.words", {}, trace?.words ?? preview.action),
    (trace?.notes ?? []).map((note) => h("p.note", {}, note)),
    odds.length > 0 && h("table.odds", {}, odds),
    (caution?.threats ?? []).map((threat) => h(caution?.shapes ? "p.risk" : "p.note", {}, threat)),
    (caution?.warnings ?? []).map((warning) => h("p.warning", {}, warning)),
  ];
}

interface Answers {
  confirm(): unknown;
  cancel(): void;
  press(action: string, always: boolean): unknown;
}

export class Bubble {
  readonly element = h("div.bubble", { hidden: true, role: "status" });
  /** What it stands beside, in a game with a table. */
  private beside?: { attempt: Attempt; board: Board };

  constructor(private readonly answers: Answers) {}

  /** Set while it waits to be confirmed or cancelled. */
  get settled(): boolean {
    return this.element.matches(".settled:not([hidden])");
  }

  show({ scene, rules }: Frame, attempt: Attempt, board: Board): void {
    const { element, answers } = this;
    const { draft, passing, dragging } = attempt;
    const { preview, trace, caution, instead, atOnce } = draft;
    const settled = !dragging && !passing;
    this.beside = scene && { attempt, board };
    element.hidden = !preview || (!scene && !preview.odds);
    element.classList.toggle("settled", settled);
    element.classList.toggle("considered", passing === "button");
    element.dataset.preview = preview?.action ?? "";
    if (!preview) return;
    const confirm =
      preview.legal && actionButton("button.primary.confirm", "Confirm", () => answers.confirm(), { title: "Enter" });
    const cancel = h("button", { title: "Escape", onclick: () => answers.cancel() }, "Cancel");
    const words = trace?.words ?? preview.action;
    const key = JSON.stringify([settled, preview.refusal, preview.odds, words, trace?.notes, caution, instead, atOnce]);
    const oneClick = atOnce && passing === "mark" && h("p.note.at-once", {}, "Click to go there. You can undo it.");
    const remedy =
      instead &&
      actionButton("button.instead", `This would work: ${instead.words}`, () => answers.press(instead.action, true));
    const choices = settled && [remedy, h("div.choices", {}, confirm, cancel)];
    patch(element, [key], String, () => h("div", {}, drawPreview(draft, rules), oneClick, choices));
    this.place();
  }

  /** Puts it beside all that the action concerns, where it hides fewest pieces. */
  place(): void {
    const { element } = this;
    if (element.hidden || !this.beside) return;
    const { attempt, board } = this.beside;
    const { sketch, trace } = attempt.draft;
    const ghosts = sketch?.ghosts ?? trace?.ghosts ?? [];
    const blasts = [...(sketch?.shapes ?? []), ...(trace?.shapes ?? [])].filter((shape) => shape.style === "blast");
    const spots = [...attempt.marks, ...ghosts].map(({ at }) => at).concat(blasts.flatMap((shape) => shape.points));
    const reach = Math.max(
      sketch?.pivot?.arm ?? 0,
      ...ghosts.map((g) => g.width / 2),
      ...blasts.map((b) => b.radius ?? 0),
    );
    // It is placed for its full size, so that it stays put when it gains its buttons.
    const size: Point = [element.offsetWidth, element.offsetHeight + (this.settled ? 0 : 40)];
    const [x, y] = board.clearOf(spots, reach * board.camera.scale + 32, size);
    element.style.setProperty("--place", `${Math.round(x + board.element.offsetLeft)}px ${Math.round(y)}px`);
  }
}
