import { type Advice, report } from "../api";
import { type Child, fill, h } from "../dom";
import { percent } from "../figures";
import type { Overlay } from "../table/board";
import { drawAdvice, overlayOf } from "./advice";
import { actionButton } from "./buttons";
import type { Field, Orders } from "./orders";
import { atTheCostOfTheRating } from "./warnings";

/** Options go by letters, as units and actions go by numbers. */
const letter = (rank: number): string => String.fromCharCode(65 + rank);

/** Asks for a hint, and shows it until the position changes. */
export class Hints {
  overlay?: Overlay;
  readonly button = h(
    "button.ask",
    { title: "The best options, with their chances (H)", onclick: () => this.request() },
    "Hint",
  );

  /** The unit that a hint has just picked without ordering it to do anything. */
  private picked?: string;

  constructor(
    private readonly field: Field,
    private readonly orders: Orders,
    private readonly fetch: () => Promise<Advice[]>,
  ) {}

  request(): void {
    atTheCostOfTheRating(this.field.frame, "A game with a hint is not rated.", "Give me the hint", () => this.ask());
  }

  /** Follows a hint that only picked a unit with one for what that unit is to do. */
  goOn(): void {
    const { picked } = this;
    this.picked = undefined;
    if (picked && picked === this.field.frame.scene?.decision?.focus) void this.ask();
  }

  clear(): void {
    this.overlay = undefined;
    fill(this.field.stage.advice);
  }

  private async ask(): Promise<void> {
    const { frame, stage } = this.field;
    if (this.button.disabled || !frame.menu) return;
    [this.button.disabled, this.button.ariaBusy] = [true, "true"];
    fill(stage.advice, h("p.faint", {}, "Weighing the options…"));
    try {
      const options = await this.fetch();
      frame.rated = false;
      if (frame.token === this.field.frame.token) this.show(options);
    } catch (error) {
      this.clear();
      report(error);
    }
    [this.button.disabled, this.button.ariaBusy] = [false, "false"];
  }

  private show(options: Advice[]): void {
    const { frame, stage } = this.field;
    const close = () => {
      this.clear();
      this.orders.draw();
    };
    const handlers = ({ action }: Advice) => ({
      onpointerenter: (event: PointerEvent) => event.pointerType === "mouse" && this.orders.consider(action),
      onpointerleave: () => this.orders.consider(),
      // The table would take these for pointing at what lies below.
      onpointerdown: (event: Event) => event.stopPropagation(),
      onpointermove: (event: Event) => event.stopPropagation(),
    });
    const play = ({ action, trace }: Advice) => {
      this.picked = trace?.ghosts || trace?.shapes ? undefined : trace?.card;
      this.field.play(action);
    };
    const choice = (option: Advice, name: `button.${string}`, label: Child) =>
      actionButton(name, label, () => play(option), handlers(option));
    fill(
      stage.advice,
      h(
        "header",
        {},
        h("h4", {}, "Hint: click one to play it"),
        h("button.plain", { "aria-label": "Close the hint", onclick: close }, "✕"),
      ),
      options.map((option, i) => choice(option, `button.option.rank${i}`, drawAdvice(option, letter(i)))),
    );
    const flags = options.map((option, i) =>
      choice(option, `button.label.flag.rank${i}`, [h("span.rank", {}, letter(i)), percent(option.chance)]),
    );
    this.overlay = frame.scene && overlayOf(options, flags, stage.board);
    this.orders.cancel();
    this.orders.draw();
  }
}
