// Makes the PDF for a real table, beside a picture of the table that it will have.

import { call, reasonOf } from "../api";
import { download, fill, h, heading, select } from "../dom";
import type { Library } from "../library";
import type { Scene } from "../scene";
import { field, type Offer } from "../screens/frame";
import { Board } from "../table/board";
import { Fields } from "./fields";
import { saveButton } from "./proposal";

interface Preview {
  scene: Scene;
  yaml: string;
  armies: [string, string];
  /** Set if the seed has drawn anything. */
  drawn: boolean;
  warnings?: string[] | null;
}

interface Printout {
  pdf: string;
  pages: number;
  warnings?: string[];
}

const papers: [string, string][] = [
  ["a4", "A4"],
  ["letter", "Letter"],
];

const usualPaper = (): string => (/-(US|CA|MX|PH)$/i.test(navigator.language) ? "letter" : "a4");

const newSeed = (): string => Math.random().toString(36).slice(2, 10);

export class Printer {
  private readonly fields: Fields;
  private readonly board = new Board();
  private readonly form = h("div.form");
  private readonly make = h("button.primary.begin", { onclick: () => this.print() }, "Make the PDF");
  private readonly stop = h("button.stop", { onclick: () => this.printing?.abort() }, "Stop");
  private readonly progress = h(
    "div.progress",
    { hidden: true },
    h("progress", { "aria-label": "Making the PDF" }),
    this.stop,
  );
  private readonly outcome = h("div.remarks", { role: "status" });
  private readonly picture = h("div.picture", {}, this.board.element);
  private readonly another = h("button.redraw", { onclick: () => this.redraw() }, "Draw another table");
  private readonly caption = h("div.findings");
  readonly element = h("div.tool", {}, this.form, h("section.answer", {}, this.picture, this.caption));

  private paper = localStorage.getItem("paper") ?? usualPaper();
  /** The seed of the table that is shown, unless the player has typed one. */
  private drawnSeed = newSeed();
  private looks = 0;
  private printing?: AbortController;

  constructor(
    private readonly offer: Offer,
    library: Library,
  ) {
    this.fields = new Fields(offer, library, () => this.update());
    this.form.addEventListener("change", ({ target }) => (target as Element).matches("[name=Seed]") && this.look());
    this.update();
  }

  private get request(): object {
    return { ...this.fields.table, seed: this.fields.choices.seed || this.drawnSeed, paper: this.paper };
  }

  private get name(): string {
    const name = this.fields.choices.scenario?.name ?? "";
    return heading(name.replace(/\/default$|\.(ya?ml|json)$/, "").replace("/", " "));
  }

  private update(): void {
    const { fields } = this;
    const focused = document.activeElement?.getAttribute("name");
    const choosePaper = (paper: string) => {
      this.paper = paper;
      localStorage.setItem("paper", paper);
    };
    fill(
      this.form,
      fields.scenario(),
      fields.bothArmies(),
      field("Paper", select("Paper", papers, this.paper, choosePaper)),
      fields.text("Seed", "seed", this.drawnSeed),
      h("div.orders", {}, this.make),
      this.progress,
      this.outcome,
    );
    this.form.querySelector<HTMLElement>(`[name="${focused}"]`)?.focus();
    void this.look();
  }

  private redraw(): void {
    [this.fields.choices.seed, this.drawnSeed] = ["", newSeed()];
    this.update();
  }

  private async look(): Promise<void> {
    const look = ++this.looks;
    this.element.ariaBusy = "true";
    const seen = await call<Preview>(`print/${this.offer.name}/preview`, this.request).catch(reasonOf);
    if (look !== this.looks) return;
    this.element.ariaBusy = "false";
    fill(this.outcome);
    this.picture.hidden = this.make.disabled = typeof seen === "string";
    if (typeof seen === "string") return fill(this.caption, h("p.refusal", {}, seen));
    const focused = document.activeElement === this.another;
    this.board.show(seen.scene);
    fill(
      this.caption,
      h("p.summary", {}, seen.armies.map(heading).join(" against ")),
      seen.warnings?.map((warning) => h("p.refusal", {}, warning)),
      h("p", {}, "The PDF has this table with its measurements, both rosters, unit cards and a quick reference."),
      h(
        "div.orders",
        {},
        seen.drawn && this.another,
        saveButton("Save this table", "scenarios", this.offer.name, `${this.name}, as printed`, seen.yaml),
      ),
    );
    if (focused) this.another.focus();
  }

  private async print(): Promise<void> {
    this.printing = new AbortController();
    const { signal } = this.printing;
    [this.progress.hidden, this.make.disabled] = [false, true];
    fill(this.outcome);
    try {
      const { pdf, pages, warnings } = await call<Printout>(`print/${this.offer.name}`, this.request, "POST", signal);
      const name = `${this.name}.pdf`;
      download(
        name,
        Uint8Array.from(atob(pdf), (letter) => letter.charCodeAt(0)),
      );
      fill(
        this.outcome,
        h("p", {}, `${name} is among your downloads. It has ${pages} pages.`),
        warnings?.map((warning) => h("p.refusal", {}, warning)),
      );
    } catch (error) {
      fill(this.outcome, signal.aborted ? h("p", {}, "Stopped.") : h("p.refusal", {}, reasonOf(error)));
    }
    [this.progress.hidden, this.make.disabled] = [true, false];
  }
}
