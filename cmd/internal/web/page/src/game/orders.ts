import type { Draft, Frame } from "../api";
import { h } from "../dom";
import { type Button, distance, type Gesture, type Mark, minus, type Point, plus } from "../scene";
import type { Overlay } from "../table/board";
import type { PointerHandler, Spot } from "../table/pointer";
import { type Attempt, overlayOf } from "./attempt";
import { Bubble, isChance } from "./bubble";
import { markAt, type Pointing, targetAt, toolOf } from "./pointing";
import type { Stage } from "./stage";
import { Toolbar } from "./toolbar";

/** The game that orders are given in. */
export interface Field {
  frame: Frame;
  stage: Stage;
  sketch(request: { gesture?: Gesture; action?: string }): Promise<Draft | undefined>;
  play(action: string): void;
  /** Set while a request that changes the game is out. */
  readonly busy: boolean;
  /** Returns what the table shows while no action is being considered, such as hints. */
  backdrop(): Overlay | undefined;
}

/** A second click within so many pixels of the first confirms. */
const sameSpot = 7;

/** A unit within so many of the table's units of where it was sent has arrived. */
const arrived = 1.5;

/**
 * Gathers what the player does with the pointer into a gesture. The server turns
 * that into an action and a drawing, and the player confirms it.
 */
export class Orders implements PointerHandler {
  readonly toolbar = new Toolbar(this);
  readonly bubble = new Bubble(this);

  private gesture: Gesture = { card: "", tool: "", marks: [] };
  /** A mark or an action that the pointer is only passing over. */
  private passing: { mark?: Mark; action?: string } = {};
  /** An action from a button, which waits to be confirmed. */
  private staged?: string;
  /** Set while the staged action or the marks are the page's offer, and not yet the player's choice. */
  private offered = false;
  /** The last gesture that was played, if it was a single click. */
  private lastClick?: { card: string; mark: Mark; target?: string };
  /** Presses of a repeating button that wait for those before them. */
  private queue: string[] = [];
  private dragging = false;
  private tape: [from?: Point, to?: Point] = [];
  private draft: Draft = {};
  private asking?: Promise<void>;
  private outdated = false;

  constructor(private readonly field: Field) {}

  get selected(): string {
    return this.gesture.card;
  }

  get targets(): string[] {
    return this.draft.sketch?.targets ?? [];
  }

  /** Starts afresh in a new position, with the card that is to act. */
  reset(): void {
    const { decision } = this.field.frame.scene ?? {};
    const kept = decision?.ready?.includes(this.gesture.card) ? this.gesture.card : "";
    this.select(kept || (decision?.focus ?? ""));
    if (!decision) return;
    if (this.queue[0]) void this.pressNext();
    else if (decision.proposal && this.gesture.card === decision.focus) this.offer(decision.proposal);
    else if (decision.again) void this.offerAgain();
  }

  private offer(action: string): void {
    [this.staged, this.offered] = [action, true];
    void this.ask();
  }

  /** Makes the unit's last click again, unless that would now be refused or wasted. */
  private async offerAgain(): Promise<void> {
    const { card, mark, target } = this.lastClick ?? {};
    const { pieces = [], cards = [] } = this.field.frame.scene ?? {};
    const from = cards.find(({ id }) => id === card)?.at;
    if (!mark || !from || card !== this.gesture.card) return;
    const [nearest] = pieces
      .filter((piece) => piece.card === target)
      .sort((a, b) => distance(a.at, mark.at) - distance(b.at, mark.at));
    if (target ? !nearest : distance(from, mark.at) < arrived) return;
    const again = nearest ? { ...mark, at: nearest.at, on: nearest.id } : mark;
    [this.gesture.marks, this.offered] = [[again], true];
    await this.ask();
    const useless = !this.draft.preview?.legal || this.draft.caution?.warnings;
    if (this.gesture.marks[0] === again && useless) this.use("");
  }

  select(wanted: string): void {
    const { cards, decision } = this.field.frame.scene ?? {};
    // A focus that is no card stands for the table itself.
    const card = wanted || (cards?.some(({ id }) => id === decision?.focus) ? "" : (decision?.focus ?? ""));
    this.hold(card);
    if (card) void this.ask();
  }

  /** Lets go of everything, while the pointer has other work. */
  rest(): void {
    this.hold("");
    this.outdated = false;
  }

  private hold(card: string): void {
    this.gesture = { card, tool: "", marks: [] };
    [this.passing, this.staged, this.draft, this.offered] = [{}, undefined, {}, false];
    this.field.stage.select(card);
    this.draw();
  }

  /** Takes back the marks, or else the selection. */
  cancel(): void {
    if (this.gesture.marks.length === 0 && !this.staged) this.select("");
    else this.use(this.gesture.tool);
  }

  use(tool: string): void {
    this.gesture = { ...this.gesture, tool, marks: [] };
    this.withdraw();
    void this.ask();
  }

  /** Drops what is only being considered, as the player has chosen something else. */
  private withdraw(): void {
    [this.passing, this.staged, this.offered] = [{}, undefined, false];
  }

  private get pointing(): Pointing {
    return { scene: this.field.frame.scene, gesture: this.gesture, sketch: this.draft.sketch };
  }

  click(spot: Spot): void {
    const last = this.gesture.marks.at(-1);
    if (
      last &&
      !this.draft.sketch?.next &&
      distance(last.at, spot.at) * this.field.stage.board.camera.scale < sameSpot
    ) {
      void this.confirm();
      return;
    }
    const mark = markAt(spot, this.pointing);
    const previewed = this.draft.atOnce && this.passing.mark && !this.asking;
    if (!mark) {
      this.select(spot.card);
    } else if (spot.card !== this.gesture.card || !spot.direct || mark.on || this.gesture.tool) {
      const earlier = this.gesture.marks.findIndex((other) => other.handle === mark.handle);
      this.gesture.marks = [...this.gesture.marks.slice(0, earlier < 0 ? undefined : earlier), mark];
      this.withdraw();
      void this.ask().then(() => (previewed && this.draft.atOnce ? this.confirm() : undefined));
    }
  }

  hover(spot?: Spot, byKey = false): void {
    // An offer stays in view while the pointer crosses open ground to confirm it.
    const open = this.offered
      ? spot && (targetAt(spot, this.pointing) || byKey)
      : !this.staged && (this.gesture.marks.length === 0 || this.passing.mark || this.draft.sketch?.next);
    const mark = spot && open && spot.card !== this.gesture.card && !spot.proposed ? this.passingMark(spot) : undefined;
    if (!mark && !this.passing.mark) return;
    this.passing = { mark };
    void this.ask();
  }

  /** The answer to a passing mark names the handle after it, which is not yet wanted. */
  private passingMark(spot: Spot): Mark | undefined {
    const mark = markAt(spot, this.pointing);
    return mark && { ...mark, handle: this.passing.mark?.handle ?? mark.handle };
  }

  grab(spot: Spot): ((to: Spot, dropped: boolean) => void) | undefined {
    const grip = this.grip(spot);
    if (!grip) return undefined;
    this.withdraw();
    return (to, dropped) => {
      const mark = {
        handle: grip.handle,
        at: plus(grip.from, minus(to.at, spot.at)),
        on: grip.handle === "main" ? (targetAt(to, this.pointing) ?? "") : "",
      };
      this.gesture.marks = [...this.gesture.marks.filter((other) => other.handle !== mark.handle), mark];
      this.dragging = !dropped;
      this.tape = dropped || grip.handle === "turn" ? [] : [grip.origin, mark.at];
      // The tape is drawn with the answer, in one frame, unless the server lags behind the pointer.
      if (this.asking || dropped) this.field.stage.board.measure(...this.tape);
      void this.ask();
    };
  }

  /** Works out what a drag from a spot moves: its handle, where that is now, and where it started. */
  private grip(spot: Spot): { handle: string; from: Point; origin?: Point } | undefined {
    const { scene } = this.field.frame;
    const { ghosts = [], loose } = (!this.passing.mark && this.draft.sketch) || {};
    const home = (id: string) => scene?.cards?.find((card) => card.id === id)?.at;
    const proposed = ghosts.find((proposed) => proposed.id === spot.proposed);
    if (spot.handle) return { handle: spot.handle, from: spot.at };
    if (proposed && loose)
      return {
        handle: proposed.id,
        from: proposed.at,
        origin: scene?.pieces?.find((piece) => piece.id === proposed.id)?.at,
      };
    if (proposed) return { handle: "main", from: proposed.at, origin: home(proposed.card) };
    const from = home(spot.card);
    if (!from || !scene?.decision?.ready?.includes(spot.card)) return undefined;
    if (spot.card !== this.gesture.card) this.select(spot.card);
    this.gesture = {
      card: spot.card,
      tool: toolOf(this.draft.sketch)?.input === "drag" ? this.gesture.tool : "",
      marks: [],
    };
    return { handle: "main", from, origin: from };
  }

  /** Shows an action while the pointer is over its button. */
  consider(action?: string): void {
    if (action && action === this.staged) return;
    this.passing = { action };
    void this.ask();
  }

  /** Plays a button's action, unless it has odds or a warning to show first, or is refused. */
  async press(action: string, always = false): Promise<void> {
    [this.passing, this.staged, this.offered] = [{}, action, false];
    if (!this.field.frame.scene) return this.field.play(action);
    await this.ask();
    const sure = (this.draft.preview?.odds ?? []).every(({ label, value }) => isChance(label) && value === 1);
    if (this.staged !== action) return;
    if (!always && sure && !this.draft.caution?.warnings) await this.confirm();
    else this.bubble.element.querySelector<HTMLElement>(".confirm")?.focus();
  }

  /** Presses a repeating button now, or once its earlier presses have been played. */
  private repeat(action: string): void {
    this.queue.push(action);
    if (this.queue.length === 1 && !this.field.busy) void this.pressNext();
  }

  private async pressNext(): Promise<void> {
    await this.press(this.queue[0] ?? "");
    // One that was not played is refused, or waits to be confirmed, and the rest would go past it.
    this.queue = this.field.busy ? this.queue.slice(1) : [];
  }

  async confirm(): Promise<void> {
    const { token } = this.field.frame;
    await this.asking;
    const passing = this.passing.mark ?? this.passing.action;
    if (!this.draft.preview?.legal || passing || token !== this.field.frame.token) return;
    const { card, tool, marks } = this.gesture;
    const [mark] = marks;
    const target = this.field.frame.scene?.pieces?.find(({ id }) => id === mark?.on)?.card;
    const single = mark?.handle === "main" && marks.length === 1 && !tool && !this.staged;
    this.lastClick = single ? { card, mark, target } : undefined;
    this.field.play(this.draft.preview.action);
  }

  button({ label, action, repeats, spent }: Button, always = false): HTMLElement {
    return h(
      "button",
      {
        onclick: ({ detail }: MouseEvent) => (repeats ? this.repeat(action) : detail < 2 && this.press(action, always)),
        disabled: spent,
        "data-repeats": repeats,
        "data-term": always || repeats ? undefined : label,
        "data-action": action,
        onpointerenter: (event: PointerEvent) => event.pointerType === "mouse" && this.consider(action),
        onpointerleave: () => this.passing.action && this.consider(),
      },
      label,
    );
  }

  /** Asks the server about the gesture. One question is out at a time, and the next is about the latest state. */
  private ask(): Promise<void> {
    this.outdated = true;
    this.toolbar.element.ariaBusy = "true";
    this.asking ??= this.keepAsking().finally(() => {
      this.asking = undefined;
      this.toolbar.element.ariaBusy = "false";
    });
    return this.asking;
  }

  private async keepAsking(): Promise<void> {
    while (this.outdated) {
      this.outdated = false;
      const { gesture, passing } = this;
      const action = passing.action ?? (passing.mark ? undefined : this.staged);
      const made = this.offered && passing.mark ? [] : gesture.marks;
      const marks = action ? [] : [...made, ...(passing.mark ? [passing.mark] : [])];
      const draft = await this.field.sketch({ gesture: gesture.card ? { ...gesture, marks } : undefined, action });
      if (gesture !== this.gesture) continue;
      this.draft = draft ?? {};
      // A passing mark changes what is drawn, and not what a click would do.
      if (passing.mark && this.draft.sketch)
        this.draft.sketch.next = passing.mark.handle === "main" ? undefined : passing.mark.handle;
      this.draw();
    }
  }

  draw(): void {
    const { stage, frame } = this.field;
    const { draft, gesture, passing } = this;
    const attempt: Attempt = {
      draft,
      marks: passing.mark ? [passing.mark] : gesture.marks,
      passing: passing.mark ? "mark" : passing.action === undefined ? undefined : "button",
      byButton: !passing.mark && (passing.action ?? this.staged) !== undefined,
      dragging: this.dragging,
    };
    const backdrop = this.field.backdrop();
    const last = draft.preview || draft.sketch?.tools || backdrop ? undefined : frame.trace;
    stage.board.overlay({
      ...overlayOf(attempt, backdrop ?? { shapes: last?.shapes }, frame.guide?.goal),
      pins: gesture.marks.length === 0 ? backdrop?.pins : [],
    });
    stage.board.highlight(gesture.card || (last?.card ?? ""), frame.scene?.decision?.ready, draft.sketch?.targets);
    stage.board.element.dataset.input = toolOf(draft.sketch)?.input ?? "";
    if (this.dragging) stage.board.measure(...this.tape);
    this.toolbar.show(frame, gesture.card, draft.sketch);
    this.bubble.show(frame, attempt, stage.board);
  }
}
