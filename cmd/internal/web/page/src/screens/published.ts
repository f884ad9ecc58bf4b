// A replay on a contest's site. All its frames come with the page, which may be a file on a disk.

import type { Frame, Line } from "../api";
import { fill, h, wait } from "../dom";
import { drawCard, figures } from "../game/cards";
import { drawLine } from "../game/log";
import { drawView } from "../game/plain";
import { linger } from "../game/stage";
import { outcome, sideName } from "../game/standing";
import { type Seat, sideClass } from "../scene";
import { Board } from "../table/board";
import { controls } from "../table/controls";
import { Pointer } from "../table/pointer";

type Part = ["value", unknown] | ["array", number[]] | ["object", Record<string, number>];

interface Published {
  log: Line[];
  frames: number[];
  parts: Part[];
}

function assemble(parts: Part[], place: number): unknown {
  const [kind, content] = parts[place] as Part;
  if (kind === "value") return content;
  if (kind === "array") return content.map((item) => assemble(parts, item));
  return Object.fromEntries(Object.entries(content).map(([key, item]) => [key, assemble(parts, item)]));
}

/** Puts a replay in the place of the element that holds its data. */
export function showPublished(data: HTMLElement): void {
  const replay = new Replay(JSON.parse(data.textContent ?? ""));
  data.replaceWith(replay.element);
  replay.go(0);
}

class Replay {
  readonly element: HTMLElement;
  private readonly board = new Board();
  private readonly plain = h("div.plain-view");
  private readonly sides = h("div.sides");
  private readonly card = h("div");
  private readonly log = h("ol.log");
  private readonly caption = h("p.caption");
  private readonly toggle = h("button.primary", { onclick: () => this.run() }, "Play");
  private readonly slider: HTMLInputElement;
  private step = 0;
  private selected = "";
  /** Counts the times that playing was started or stopped, and is odd while it goes on. */
  private runs = 0;

  constructor(private readonly published: Published) {
    const pointer = new Pointer(this.board, { click: (spot) => this.select(spot.card) });
    this.slider = h("input", {
      type: "range",
      max: published.log.length,
      "aria-label": "Step",
      oninput: () => this.go(this.slider.valueAsNumber),
    });
    for (const [i, line] of published.log.entries())
      this.log.appendChild(drawLine(line)).addEventListener("click", () => this.go(i + 1));
    const button = (label: string, by: number) => h("button", { onclick: () => this.go(this.step + by) }, label);
    const buttons = [button("Start", -Infinity), button("Back", -1), this.toggle, button("Next", 1)];
    this.element = h(
      "div.published",
      {},
      this.sides,
      h("div.arena", {}, this.frame().scene ? [this.board.element, controls(this.board, pointer)] : this.plain),
      h("aside", {}, this.card, this.log),
      h("footer", {}, this.caption, h("div.orders", {}, buttons, button("End", Infinity), this.slider)),
    );
    addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (by && event.target !== this.slider) this.go(this.step + by);
    });
  }

  private frame(): Frame {
    return assemble(this.published.parts, this.published.frames[this.step] ?? 0) as Frame;
  }

  go(wanted: number): void {
    const { log } = this.published;
    const step = Math.min(Math.max(wanted, 0), log.length);
    this.step = this.slider.valueAsNumber = step;
    const frame = this.frame();
    if (frame.scene) {
      this.board.show(frame.scene);
      this.board.overlay({ shapes: frame.trace?.shapes });
    } else fill(this.plain, drawView(frame.view));
    this.select(this.selected);
    const side = (seat: Seat) =>
      h(
        `div.${sideClass(seat)}`,
        {},
        h("span.emblem", {}, `${sideName(frame, seat)}: ${frame.players[seat]}`),
        figures(frame.scene?.sides[seat]?.figures),
      );
    fill(this.sides, side(0), h("span.faint", {}, frame.scene?.clock), side(1));
    const words = frame.result ? outcome(frame) : log[step - 1]?.words;
    fill(this.caption, h("strong", {}, `Step ${step} of ${log.length}`), " ", words);
    this.log.querySelector(".current")?.classList.remove("current");
    this.log.children[step - 1]?.classList.add("current");
    this.log.children[Math.max(step - 1, 0)]?.scrollIntoView({ block: "nearest" });
  }

  private select(id: string): void {
    const { scene, rules } = this.frame();
    const card = scene?.cards?.find((card) => card.id === id);
    this.selected = card?.id ?? "";
    fill(this.card, card && drawCard(card, rules));
    this.board.highlight(this.selected);
  }

  private async run(): Promise<void> {
    const run = ++this.runs;
    const { log } = this.published;
    this.toggle.textContent = run % 2 ? "Pause" : "Play";
    if (run % 2 && this.step === log.length) this.go(0);
    while (run % 2 && run === this.runs) {
      if (this.step === log.length) return this.run();
      this.go(this.step + 1);
      await wait(linger(log.slice(this.step - 1, this.step)));
    }
  }
}
