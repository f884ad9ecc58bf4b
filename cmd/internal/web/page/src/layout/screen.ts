// The layout editor, in which a player copies a real table. The game says what can be laid out, and checks each change.

import { call, report } from "../api";
import { download, fill, h, heading, notify } from "../dom";
import { openRules } from "../rulebook";
import { fetchSite, type Offer } from "../screens/frame";
import { keep, type Source, source } from "../sources";
import { Board } from "../table/board";
import { controls } from "../table/controls";
import { Pointer } from "../table/pointer";
import { setUpByHand } from "./by-hand";
import { Desk, lastWork, openWork, type Work } from "./desk";
import { Grips } from "./grips";
import { LayoutHand } from "./hand";
import { Inspector } from "./inspector";
import { Palette } from "./palette";
import { Panes } from "./panes";
import type { Verdict } from "./plan";

export async function layoutScreen(game: string, signal: AbortSignal): Promise<HTMLElement> {
  const [site, usual] = await Promise.all([fetchSite(), openWork({ name: game })]);
  const offer = site.games.find(({ name }) => name === usual.rules) as Offer;
  document.title = "Lay out a table · Sandtable";
  const editor = new Editor({ ...usual, ...lastWork(usual.rules), kinds: usual.kinds }, offer, signal);
  await editor.desk.checking;
  return editor.element;
}

class Editor {
  readonly desk: Desk;
  readonly element: HTMLElement;
  private readonly board = new Board();
  private readonly grips = new Grips(this.board);
  private readonly parts: (Inspector | Panes | Palette)[];
  private readonly status = h("div.status", { role: "status" });
  private readonly name = h("input", { name: "Name", "aria-label": "Name", maxlength: 60, autocomplete: "off" });
  private readonly undo = h("button", { onclick: () => this.desk.travel(this.desk.past, this.desk.future) }, "Undo");
  private readonly redo = h("button", { onclick: () => this.desk.travel(this.desk.future, this.desk.past) }, "Redo");

  constructor(
    work: Work,
    offer: Offer,
    private readonly signal: AbortSignal,
  ) {
    const desk = new Desk(work, (busy) => this.draw(busy));
    const hand = new LayoutHand(desk, this.board, this.grips);
    const panes = new Panes(
      desk,
      offer,
      (scenario) => this.open(scenario).catch(report),
      () => this.byHand(),
    );
    const [inspector, palette] = [new Inspector(desk), new Palette(desk)];
    [this.desk, this.parts] = [desk, [inspector, panes, palette]];
    this.element = h(
      "div.stage.layout",
      {},
      this.header(offer),
      h("main.arena", {}, this.board.element, controls(this.board, new Pointer(this.board, hand))),
      h("aside.panel", {}, inspector.element, panes.element),
      h("footer.bar", {}, this.status, palette.element),
    );
    this.name.value = work.name;
    this.name.addEventListener("input", () => this.rename(this.name.value));
    const pressed = (event: KeyboardEvent) => {
      const typing = (event.target as Element).matches("input, select");
      if (this.element.isConnected && !typing && hand.key(event)) event.preventDefault();
    };
    addEventListener("keydown", pressed, { signal });
    desk.check();
  }

  private header(offer: Offer): HTMLElement {
    return h(
      "header.top",
      {},
      h("a.brand", { href: "#/", title: "All games" }, "Sandtable"),
      h("span.title", {}, `${offer.title} · Lay out a table`),
      this.name,
      h(
        "div.tools",
        {},
        this.undo,
        this.redo,
        h("button", { onclick: () => openRules(offer.name) }, "Rules"),
        h("button.save", { onclick: () => this.save().catch(report) }, "Save the YAML"),
        h("button.primary.play", { onclick: () => this.play().catch(report) }, "Play on this table"),
      ),
    );
  }

  private draw(busy: boolean): void {
    const { desk, board } = this;
    this.element.setAttribute("aria-busy", String(busy));
    [this.undo.disabled, this.redo.disabled] = [desk.past.length === 0, desk.future.length === 0];
    if (!Array.isArray(desk.selected) || !busy) this.grips.show(desk.item ?? desk.pieces);
    if (busy) return;
    board.show(desk.scene);
    board.overlay({});
    board.highlight(desk.singly ? "" : (desk.pieces[0]?.card ?? ""));
    board.element.classList.toggle("adding", desk.adding !== undefined);
    this.grips.show(desk.item ?? desk.pieces);
    for (const part of this.parts) part.draw();
    this.drawStatus();
  }

  private drawStatus(): void {
    const { fault, verdict, adding } = this.desk;
    const again = verdict?.fault && h("button", { onclick: () => this.desk.setUp().catch(report) }, "Set up again");
    const hint = adding
      ? `${heading(adding.name)}: ${adding.about}. Click on the table to put it down.`
      : "Pick something below and click on the table. Drag it to move it, and its handles to change it.";
    const warnings = (verdict?.warnings ?? []).map((warning) => h("span.warning", {}, warning));
    fill(this.status, fault ? [h("p.refusal", {}, fault), again] : h("p", {}, hint, warnings));
    this.element.classList.toggle("faulty", fault !== undefined);
  }

  private rename(name: string): void {
    this.desk.work.name = name;
    this.desk.keep();
  }

  /** Takes up another scenario. It is a change like any other, and can be undone. */
  private async open(scenario: Source): Promise<void> {
    const work = await openWork(scenario);
    if (work.rules !== this.desk.work.rules) throw new Error(`${scenario.name} is a scenario for ${work.rules}`);
    this.name.value = work.name;
    this.rename(work.name);
    this.desk.selected = undefined;
    this.desk.change((plan) => Object.assign(plan, work.plan));
  }

  private async byHand(): Promise<void> {
    const { plan, work } = this.desk;
    const { yaml } = await call<Verdict>(`layouts/${work.rules}`, { ...plan, steps: [] });
    const steps = await setUpByHand(await source(work.name, new Blob([yaml])), this.element, this.signal);
    if (steps) this.desk.change((plan) => Object.assign(plan, { steps, places: [] }));
  }

  /** Puts the scenario among the start page's, and returns its name and text. */
  private async shelve(): Promise<[string, string]> {
    const { desk } = this;
    await desk.checking;
    if (desk.fault || !desk.verdict) throw new Error(`Mend the layout first: ${desk.fault}`);
    const name = `${desk.work.name.trim() || "My table"}.yaml`;
    keep("scenarios", desk.work.rules, await source(name, new Blob([desk.verdict.yaml])));
    return [name, desk.verdict.yaml];
  }

  private async save(): Promise<void> {
    const [name, yaml] = await this.shelve();
    download(name, yaml);
    notify(`${name} is saved, and is among the scenarios on the start page.`);
  }

  private async play(): Promise<void> {
    await this.shelve();
    location.hash = `#/table/${this.desk.work.rules}`;
  }
}
