// A record, stepped through and reviewed.

import { call, type Frame, type Line, reasonOf, report } from "../api";
import { fill, h, notify, wait } from "../dom";
import { percent } from "../figures";
import { drawAdvice, overlayOf } from "../game/advice";
import { actionButton } from "../game/buttons";
import { drawLine } from "../game/log";
import { linger, Stage } from "../game/stage";
import { outcome, sideName } from "../game/standing";
import { drawAccount, drawSwing } from "../review/account";
import { Graph } from "../review/graph";
import { fetchReview, type Review } from "../review/review";
import { sideClass } from "../scene";

/** Told counts the steps that the server has put into words, and retold has those that are new to the page. */
type RecordFrame = Frame & { told: number; retold?: Line[] };

export async function recordScreen(id: string, signal: AbortSignal): Promise<HTMLElement> {
  return new RecordScreen(id, await call<RecordFrame>(`records/${id}`), signal).stage.element;
}

export async function reviewScreen(id: string, signal: AbortSignal): Promise<HTMLElement> {
  const screen = new RecordScreen(id, await call<RecordFrame>(`records/${id}`), signal);
  screen.stage.element.addEventListener("shown", () => screen.startReview());
  return screen.stage.element;
}

class RecordScreen {
  readonly stage: Stage;
  private readonly lines: Line[];
  private readonly slider: HTMLInputElement;
  private readonly caption = h("p.prompt");
  private readonly toggle = h("button.primary.run", { onclick: () => this.run() }, "Play");
  private readonly takeOver = h("div.orders");
  private readonly invitation = h("button.primary.judge", { onclick: () => this.startReview() }, "Review the game");
  private step = 0;
  private told: number;
  /** Counts the times that playing was started or stopped, and is odd while it goes on. */
  private runs = 0;
  private review?: Review;
  private graph?: Graph;
  private asking = false;

  constructor(
    private readonly id: string,
    private frame: RecordFrame,
    private readonly signal: AbortSignal,
  ) {
    const choose = (card: string) => this.stage.select(card);
    this.stage = new Stage({ click: (spot) => choose(spot.card) }, choose, `records/${id}/record`);
    this.lines = frame.log;
    this.told = frame.told;
    this.slider = h("input", {
      type: "range",
      max: this.lines.length,
      value: 0,
      "aria-label": "Step",
      oninput: () => this.go(this.slider.valueAsNumber),
    });
    const jump = (label: string, to: () => number) =>
      h("button", { "data-jump": label, onclick: () => this.go(to()) }, label);
    const buttons = [
      jump("Start", () => 0),
      jump("Back", () => this.step - 1),
      this.toggle,
      jump("Next", () => this.step + 1),
      jump("End", () => Infinity),
    ];
    fill(this.stage.bar, this.caption, h("div.row", {}, h("div.orders", {}, buttons), this.slider, this.takeOver));
    const about = "The coach splits the game into luck and decisions, and finds the moves that cost most.";
    fill(this.stage.panes.Review, h("p", {}, about), this.invitation);
    addEventListener("keydown", (event) => this.key(event), { signal });
    this.stage.element.addEventListener("shown", () => {
      this.show(frame);
      for (const [i, item] of [...this.stage.log.children].entries())
        item.addEventListener("click", () => this.go(i + 1));
      if (frame.notice) notify(frame.notice);
    });
  }

  async startReview(): Promise<void> {
    const { stage } = this;
    const progress = h("progress", { value: 0, "aria-label": "Review" });
    fill(stage.panes.Review, h("p", {}, "Weighing every decision and every roll…"), progress);
    stage.openTab("Review");
    try {
      this.review = await fetchReview(this.id, this.signal, (value) => Object.assign(progress, { value }));
    } catch (error) {
      return fill(stage.panes.Review, h("p.refusal", {}, reasonOf(error)), this.invitation);
    }
    this.graph = new Graph(this.review, this.lines.length, (step) => this.go(step));
    this.slider.hidden = true;
    this.slider.before(this.caption);
    stage.bar.prepend(this.graph.element);
    stage.element.classList.add("reviewed");
    fill(
      stage.panes.Review,
      drawAccount(this.review, ({ entry }) => this.go(entry)),
    );
    for (const step of this.review.steps) stage.log.children[step.entry]?.append(h("p.swings", {}, drawSwing(step)));
    this.show({ ...this.frame, whole: false, log: [] });
    const [worst] = this.review.mistakes;
    // The list moves down as the worst one opens above it.
    stage.panes.Review.ariaBusy = "true";
    if (worst?.own && this.step === 0) await this.go(worst.entry);
    stage.panes.Review.ariaBusy = "false";
  }

  private key(event: KeyboardEvent): void {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target !== this.slider) void this.go(this.step + by);
  }

  /** Goes to a step. One question is out at a time, and the next is about the latest step wanted. */
  private async go(wanted: number): Promise<void> {
    const step = Math.min(Math.max(wanted, 0), this.lines.length);
    this.step = this.slider.valueAsNumber = step;
    this.graph?.show(step);
    if (this.asking) return;
    this.asking = true;
    const frame = await call<RecordFrame>(`records/${this.id}?step=${step}&told=${this.told}`).catch(report);
    if (frame?.retold) this.retell(frame.retold);
    this.asking = false;
    if (step !== this.step) return this.go(this.step);
    if (frame) this.show(frame);
  }

  /** Puts the next lines of a long record into words. */
  private retell(lines: Line[]): void {
    const items = [...this.stage.log.children];
    for (const line of lines) {
      const item = items[this.told];
      item?.replaceChildren(...drawLine(line).children, ...item.querySelectorAll(".swings"));
      this.lines[this.told++] = line;
    }
  }

  private show(frame: RecordFrame): void {
    const { stage, step } = this;
    this.frame = frame;
    stage.show(frame);
    const costly = this.showMistake();
    if (!costly) {
      stage.board.overlay({ shapes: frame.trace?.shapes });
      stage.announce(this.lines.slice(Math.max(step - 1, 0), step));
    }
    stage.log.querySelector(".current")?.classList.remove("current");
    stage.log.children[step - 1]?.classList.add("current");
    stage.log.children[Math.max(step - 1, 0)]?.scrollIntoView({ block: "nearest" });
    this.graph?.show(step);
    const judged = !costly && this.review?.steps.find(({ entry }) => entry === step - 1);
    const words = costly ? "A costly decision is next." : frame.result ? outcome(frame) : this.lines[step - 1]?.words;
    fill(
      this.caption,
      h("strong", {}, `Step ${step} of ${this.lines.length}`),
      judged && !frame.result ? h("span.swings", {}, `Blue ${percent(judged.after)}`, drawSwing(judged)) : words,
    );
    const seat = (seat: number) =>
      actionButton(
        `button.emblem.take-over.${sideClass(seat)}`,
        sideName(frame, seat),
        () => this.begin("take-over", { seat }),
        {
          disabled: !!frame.result,
        },
      );
    fill(this.takeOver, h("small", {}, "Take over here as"), [0, 1].map(seat));
  }

  /** Shows the next decision beside the better one, if it is among the costliest. */
  private showMistake(): boolean {
    const { stage, frame } = this;
    const mistake = this.review?.mistakes.find(({ entry }) => entry === this.step);
    for (const row of stage.panes.Review.querySelectorAll<HTMLElement>(".mistake")) {
      row.classList.toggle("selected", row.dataset.entry === String(this.step));
    }
    fill(stage.advice);
    if (!mistake) return false;
    const { better, played, why } = mistake;
    fill(
      stage.advice,
      h("header", {}, h(`h4.emblem.${sideClass(frame.seat)}`, {}, `${sideName(frame, frame.seat)} is to decide`)),
      h("div.option.rank0", {}, drawAdvice(better, "✓")),
      h("div.option.played", {}, drawAdvice({ ...played, reasons: ["as it was played"] }, "✕")),
      actionButton("button.primary.try-again", "Try it again", () => this.begin("try-again", {})),
      h(
        "div.why",
        {},
        why.map((sentence) => h("p", {}, sentence)),
      ),
    );
    const flags = [h("span.label.flag.rank0", {}, "Better"), h("span.label.flag.played", {}, "Played")];
    if (frame.scene) stage.board.overlay(overlayOf([better, played], flags, stage.board));
    stage.board.highlight(better.trace?.card ?? "");
    stage.announce([]);
    stage.panes.Review.querySelector(".selected")?.scrollIntoView({ block: "nearest" });
    return true;
  }

  /** Starts a game, or a puzzle, from the step that is shown. */
  private async begin(how: string, more: object): Promise<void> {
    try {
      const { id } = await call<{ id: string }>(`records/${this.id}/${how}`, { step: this.step, ...more });
      location.hash = `#/game/${id}`;
    } catch (error) {
      report(error);
    }
  }

  private async run(): Promise<void> {
    const run = ++this.runs;
    this.toggle.textContent = run % 2 ? "Pause" : "Play";
    while (run % 2 && run === this.runs && !this.signal.aborted) {
      if (this.step === this.lines.length) return this.run();
      await this.go(this.step + 1);
      await wait(linger(this.lines.slice(this.step - 1, this.step)));
    }
  }
}
