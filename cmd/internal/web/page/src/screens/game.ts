// A game in play.

import { type Advice, call, type Draft, Failure, type Frame, report } from "../api";
import { movedOn } from "../clicks";
import { type Child, dismiss, fill, h, notify, wait } from "../dom";
import { Bar, type BarOwner } from "../game/bar";
import { actionButton } from "../game/buttons";
import { Cover } from "../game/cover";
import { Hints } from "../game/hints";
import { drawOptions } from "../game/options";
import { type Field, Orders } from "../game/orders";
import { drawRoutine } from "../game/routines";
import { linger, Stage } from "../game/stage";
import { sideName } from "../game/standing";
import { askFirst, atTheCostOfTheRating } from "../game/warnings";
import { cite } from "../rulebook";
import type { Routine } from "../scene";
import type { Overlay } from "../table/board";
import { Keyboard } from "../table/keyboard";
import { Correction } from "../tabletop/correction";
import { leftToProgram } from "../tabletop/dice";
import { Sheet } from "../tabletop/sheet";

export async function gameScreen(id: string, signal: AbortSignal, briefs = true): Promise<HTMLElement> {
  const path = `games/${id}`;
  try {
    const frame = await call<Frame>(path);
    return new GameScreen(id, { ...frame, briefing: briefs && frame.briefing }, signal).stage.element;
  } catch (error) {
    if (!(error instanceof Failure) || error.status !== 400) throw error;
    return h(
      "div.sheet",
      {},
      h("p", {}, error.message),
      h("a.button", { href: `#/record/game-${id}` }, "Show its record"),
    );
  }
}

class GameScreen implements Field, BarOwner {
  readonly orders = new Orders(this);
  readonly stage: Stage;
  private readonly cover = new Cover();
  private readonly hints = new Hints(this, this.orders, () =>
    call<Advice[]>(`games/${this.id}/hint`, { token: this.frame.token }),
  );
  private readonly sheet = new Sheet(() => this.correction ?? this.orders.draw());
  /** Set while the player is putting pieces where they really stand. */
  private correction?: Correction;
  busy = false;
  private readonly keyboard: Keyboard;
  private readonly bar = new Bar(this, this.orders, this.hints.button);
  /** Set while the briefing is up. */
  private briefing = false;
  private paused = false;
  /** Set by "move now", until the player is next to decide. */
  private hurrying = false;
  /** The seats whose set-up is being done for them. */
  private readonly settingUp = new Set<number>();

  constructor(
    private readonly id: string,
    public frame: Frame,
    private readonly signal: AbortSignal,
  ) {
    this.stage = new Stage(this.orders, (card) => this.pick(card), `games/${id}/record`);
    this.keyboard = new Keyboard(this.stage.board, this.stage.pointer, (card) => this.pick(card));
    this.stage.afterStanding = h("button.rule.how-to-win", { onclick: () => this.brief("Go on") }, "How to win");
    this.stage.dock.append(this.orders.bubble.element);
    this.stage.arena.addEventListener("click", (event) => this.dropIn(event));
    this.stage.element.append(this.cover.element);
    this.stage.board.element.addEventListener("camera", () => this.orders.bubble.place());
    addEventListener("keydown", (event) => this.key(event), { signal });
    // Another tab may have played in the meantime.
    addEventListener("focus", () => this.busy || this.reload(), { signal });
    this.stage.element.addEventListener("shown", () => {
      this.briefing = frame.briefing === true && frame.people.includes(true) && frame.scene?.standing !== undefined;
      this.show(frame);
    });
  }

  private brief(label: string): void {
    this.briefing = true;
    this.cover.brief(this.frame, label, () => {
      this.briefing = false;
      if (!this.frame.result) this.cover.show(this.frame, undefined);
      this.drawBar();
      this.carryOn();
    });
  }

  private get deciding(): boolean {
    return (
      this.frame.people[this.frame.seat] === true && !this.settingUp.has(this.frame.seat) && !this.frame.table?.throw
    );
  }

  /** Set in a lesson or a puzzle that has one way forward. */
  private get scripted(): boolean {
    return this.frame.guide !== undefined && !this.frame.guide.free;
  }

  private get canUndo(): boolean {
    return this.frame.undo !== undefined && (this.deciding || this.frame.table !== undefined);
  }

  backdrop(): Overlay | undefined {
    const waiting = this.frame.table?.throw?.trace;
    return (
      this.hints.overlay ?? (waiting?.shapes ? { shapes: waiting.shapes, ghosts: waiting.ghosts } : this.sheet.overlay)
    );
  }

  private pick(card: string): void {
    if (this.correction) return;
    this.orders.select(card);
    const at = this.frame.scene?.cards?.find(({ id }) => id === card)?.at;
    if (at) this.stage.board.camera.reveal(at);
  }

  private key(event: KeyboardEvent): void {
    if (this.cover.down) return;
    if (event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement) return;
    const plainKey = !event.ctrlKey && !event.metaKey && !event.altKey;
    const scrolls = (event.target as Element).closest(".pane, .selection") && event.key.startsWith("Arrow");
    if (plainKey && !scrolls && this.keyboard.press(event, this.orders.selected, this.orders.targets)) {
      event.preventDefault();
      return;
    }
    if (event.repeat) return;
    if (this.correction) {
      if (event.key === "Escape") this.correct(false);
      return;
    }
    if (event.key === "Escape") this.orders.cancel();
    if (event.key === "h" && plainKey && this.deciding && !this.scripted) this.hints.request();
    if (event.key === "z" && (event.ctrlKey || event.metaKey) && this.canUndo) this.undo();
    // A control that has the focus takes Enter for itself.
    const onControl = (event.target as Element).closest("button, a");
    if (event.key === "Enter" && !onControl && this.orders.bubble.settled) {
      event.preventDefault();
      void this.orders.confirm();
    }
  }

  async sketch(request: object): Promise<Draft | undefined> {
    const { token } = this.frame;
    if (this.busy) return undefined;
    try {
      const draft = await call<Draft>(`games/${this.id}/sketch`, { token, ...request });
      return token === this.frame.token ? draft : undefined;
    } catch (error) {
      if (error instanceof Failure && error.status === 409 && token === this.frame.token && !this.busy)
        void this.reload();
      return undefined;
    }
  }

  play(action: string): void {
    if (!this.busy) this.sheet.carriedOut();
    movedOn();
    void this.send("play", { action });
  }

  private undo(): void {
    const { frame } = this;
    const undo = () => this.send("undo", { agreed: frame.undo?.theirs });
    if (frame.undo?.theirs) {
      const other = sideName(frame, 1 - frame.seat);
      askFirst(`The last decision was ${other}'s.`, `${other} takes it back`, () => {
        // Or the script would make it again at once.
        this.settingUp.delete(1 - frame.seat);
        void undo();
      });
    } else if (frame.undo?.answered)
      atTheCostOfTheRating(frame, "A game is not rated once an answered move is taken back.", "Take it back", undo);
    else void undo();
  }

  /** In a game of columns, a click on one plays it. */
  private dropIn({ target, detail }: MouseEvent): void {
    const column = target instanceof HTMLTableCellElement && this.frame.cells?.columns[target.cellIndex];
    if (column && detail < 2 && this.frame.menu?.some(({ action }) => action === column)) this.play(column);
  }

  /** Starts or ends correcting the table. */
  private correct(start: boolean): void {
    const place = (action: string) => this.send("correct", { action });
    this.hints.clear();
    this.correction = start ? new Correction(this.stage.board, place, () => this.correct(false)) : undefined;
    this.stage.pointer.handler = this.correction ?? this.orders;
    this.stage.element.classList.toggle("correcting", start);
    if (start) this.orders.rest();
    else this.orders.reset();
    this.drawBar();
    this.carryOn();
  }

  /** Asks for a change to the game, and shows the result no sooner than a delay from now. */
  async send(verb: string, more = {}, delay = 0): Promise<void> {
    if (this.busy) return;
    // What was said of the last position is stale once the player plays on.
    if (!["advance", "set-up"].includes(verb)) dismiss();
    this.setBusy(true);
    try {
      const [frame] = await Promise.all([
        call<Frame>(`games/${this.id}/${verb}`, { token: this.frame.token, ...more }),
        wait(delay),
      ]);
      this.setBusy(false);
      this.show(frame);
    } catch (error) {
      this.setBusy(false);
      this.settingUp.clear();
      if (error instanceof Failure) await this.recover(error);
      else report(error);
    }
  }

  private async recover({ status, message, refusal }: Failure): Promise<void> {
    const standIn = () => this.send("advance", { standIn: true });
    if (status === 0 || status === 409) await this.reload(true);
    else if (status === 424) notify(message, " ", h("button.stand-in", { onclick: standIn }, "Let the script play on"));
    else {
      notify(message, " ", cite(this.frame.rules, refusal.rule));
      if (this.scripted) this.orders.reset();
    }
  }

  private setBusy(busy: boolean): void {
    this.busy = busy;
    this.stage.element.ariaBusy = String(busy);
  }

  /** Fetches the game as it stands. */
  private async reload(always = false): Promise<void> {
    const frame = await call<Frame>(`games/${this.id}`).catch(report);
    if (frame && !this.busy && (always || frame.token !== this.frame.token)) this.show(frame);
  }

  private show(frame: Frame): void {
    if (this.signal.aborted) return;
    if (frame.seat !== this.frame.seat && document.querySelector(".notices .anyway")) dismiss();
    this.frame = frame;
    this.keyboard.reset();
    if (frame.scene?.turn !== 0) this.settingUp.clear();
    this.stage.show(frame);
    this.stage.announce(frame.whole || frame.table ? [] : frame.log);
    this.hints.clear();
    this.drawSheet();
    const acting = frame.scene?.cards?.find((card) => card.id === frame.trace?.card)?.at;
    if (acting) this.stage.board.camera.reveal(acting);
    const routines = !this.scripted && frame.scene?.routines?.map((routine) => this.routine(routine));
    fill(this.stage.panes.Options, drawOptions(frame, this.orders, routines));
    if (this.briefing && !frame.result) this.brief(frame.briefing ? "To battle" : "Go on");
    else this.cover.show(frame, this.afterwards());
    if (frame.notice) notify(frame.notice);
    if (this.correction && frame.table?.correct && !frame.table.throw && !frame.result) this.correct(true);
    else this.correct(false);
    this.hints.goOn();
  }

  private drawSheet(): void {
    const { table, result } = this.frame;
    if (!table) return;
    this.sheet.show(this.frame, this.settingUp.size === 0);
    const takeBack = actionButton("button.take-back", "Take back a roll", () => this.send("take-back"), {
      disabled: !table.takeBack,
      title: "Go back to the last roll that was typed",
    });
    const correct = h(
      "button.correct",
      { disabled: !!(table.throw ?? result), onclick: () => this.correct(true) },
      "Correct a model",
    );
    const note =
      this.frame.scene?.grid === undefined &&
      this.sheet.overlay &&
      h("p.faint", {}, "Measure to the middle of each base or block.");
    fill(
      this.stage.panes.Orders,
      h("div.orders.sticky", {}, takeBack, table.correct && correct),
      this.sheet.element,
      note,
    );
    [...this.sheet.element.children].at(-Math.max(table.orders.length, 1))?.scrollIntoView({ block: "start" });
  }

  private carryOn(): void {
    const { frame } = this;
    if (this.deciding || !frame.people.includes(true)) this.hurrying = false;
    if (this.briefing || frame.guide?.done) return;
    if (frame.table?.throw && leftToProgram(frame)) void this.send("roll");
    if (frame.result || this.deciding || this.paused || frame.table?.throw || this.sheet.due || this.correction) return;
    // The agent thinks while the last step is still being shown.
    const delay =
      frame.whole || this.hurrying || frame.table ? 0 : linger(frame.log) / (frame.scene?.turn === 0 ? 4 : 1);
    void this.send(frame.people[frame.seat] ? "set-up" : "advance", { seat: frame.seat }, delay);
  }

  private drawBar(): void {
    const { frame, deciding, scripted, paused } = this;
    const playing = deciding && !frame.result && !frame.guide?.done;
    const undo = actionButton("button.undo", "Undo", () => this.undo(), {
      disabled: !this.canUndo,
      title: "Back as far as the last roll or reveal",
    });
    const resign = () => confirm("Resign this game?") && this.send("resign");
    fill(
      this.stage.tools,
      frame.people.includes(true) &&
        !scripted && [undo, h("button.resign", { disabled: !playing, onclick: resign }, "Resign")],
    );
    this.stage.element.dataset.state = frame.result || frame.guide?.done ? "over" : playing ? "deciding" : "waiting";
    this.bar.show(this.stage.bar, {
      frame,
      playing,
      scripted,
      paused,
      settingUp: this.settingUp.has(frame.seat),
      ordersDue: this.sheet.due,
      correction: this.correction,
    });
  }

  setUp(): void {
    const { seat } = this.frame;
    this.settingUp.add(seat);
    this.sheet.carriedOut();
    this.orders.select("");
    this.drawBar();
    void this.send("set-up", { seat });
  }

  carriedOut(): void {
    movedOn();
    this.sheet.carriedOut();
    this.drawBar();
    this.orders.draw();
    this.carryOn();
  }

  togglePause(): void {
    this.paused = !this.paused;
    this.drawBar();
    this.carryOn();
  }

  hurry(): void {
    this.hurrying = true;
    call(`games/${this.id}/hurry`, {}).catch(report);
  }

  routine(routine: Routine): HTMLElement {
    return drawRoutine(routine, this.frame, (routine, answer) => this.send("answer", { routine, answer }));
  }

  afterwards(): Child {
    return h(
      "div.orders",
      {},
      h("a.button.primary", { href: `#/review/game-${this.id}` }, "Review it"),
      h("a.button", { href: `#/new/${this.frame.rules}` }, "New game"),
      h("button", { onclick: () => this.stage.download() }, "Download the record"),
    );
  }
}
