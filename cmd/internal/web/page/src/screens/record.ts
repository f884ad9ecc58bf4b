// A record, stepped through.

import { call, type Frame, type Line, report } from "../api";
import { fill, h, notify, wait } from "../dom";
import { linger, outcome, Stage } from "../game/stage";

export async function recordScreen(id: string, signal: AbortSignal): Promise<HTMLElement> {
  return new Showing(id, await call<Frame>(`records/${id}`), signal).stage.element;
}

class Showing {
  readonly stage: Stage;
  private readonly lines: Line[];
  private readonly slider: HTMLInputElement;
  private readonly caption = h("p.prompt");
  private readonly toggle = h("button.primary.run", { onclick: () => this.run() }, "Play");
  private step = 0;
  /** Counts the times that playing was started or stopped, and is odd while it goes on. */
  private runs = 0;

  constructor(
    private readonly id: string,
    first: Frame,
    private readonly signal: AbortSignal,
  ) {
    const choose = (card: string) => this.stage.select(card);
    this.stage = new Stage({ click: (spot) => choose(spot.card) }, choose, `records/${id}/record`);
    this.lines = first.log;
    this.slider = h("input", {
      type: "range",
      max: this.lines.length,
      value: 0,
      "aria-label": "Step",
      oninput: () => this.go(this.slider.valueAsNumber),
    });
    const jump = (label: string, to: () => number) => h("button", { "data-jump": label, onclick: () => this.go(to()) }, label);
    const buttons = [
      jump("Start", () => 0),
      jump("Back", () => this.step - 1),
      this.toggle,
      jump("Next", () => this.step + 1),
      jump("End", () => Infinity),
    ];
    fill(this.stage.bar, this.caption, h("div.row", {}, h("div.orders", {}, buttons), this.slider));
    addEventListener("keydown", (event) => this.key(event), { signal });
    this.stage.element.addEventListener("shown", () => {
      this.show(first);
      for (const [i, item] of [...this.stage.log.children].entries()) item.addEventListener("click", () => this.go(i + 1));
      if (first.notice) notify(first.notice);
    });
  }

  private key(event: KeyboardEvent): void {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target !== this.slider) void this.go(this.step + by);
  }

  private async go(wanted: number): Promise<void> {
    const step = Math.min(Math.max(wanted, 0), this.lines.length);
    this.step = this.slider.valueAsNumber = step;
    try {
      const frame = await call<Frame>(`records/${this.id}?step=${step}`);
      if (step === this.step) this.show(frame);
    } catch (error) {
      report(error);
    }
  }

  private show(frame: Frame): void {
    const { stage, step } = this;
    stage.show(frame);
    stage.board.overlay({ shapes: frame.trace?.shapes });
    stage.announce(this.lines.slice(Math.max(step - 1, 0), step));
    stage.log.querySelector(".current")?.classList.remove("current");
    stage.log.children[step - 1]?.classList.add("current");
    stage.log.children[Math.max(step - 1, 0)]?.scrollIntoView({ block: "nearest" });
    fill(
      this.caption,
      h("strong", {}, `Step ${step} of ${this.lines.length}`),
      frame.result ? outcome(frame) : this.lines[step - 1]?.words,
    );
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
