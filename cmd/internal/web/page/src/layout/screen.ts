// The layout editor, in which a player copies a real table. The game says what can be laid out, and checks each change.

import { call, report } from "../api";
import { download, fill, h, heading, notify } from "../dom";
import { fetchLibrary, type Kept, keep, type Library } from "../library";
import { openRules } from "../rulebook";
import { fetchSite, type Offer } from "../screens/frame";
import { type Source, source } from "../sources";
import { Board } from "../table/board";
import { controls } from "../table/controls";
import { Pointer } from "../table/pointer";
import { takeTo } from "../tools/choices";
import { setUpByHand } from "./by-hand";
import { Handles } from "./handles";
import { Inspector } from "./inspector";
import { Palette } from "./palette";
import { Panes } from "./panes";
import type { Verdict } from "./plan";
import { lastWork, openWork, PlanStore, type Work } from "./plan-store";
import { LayoutPointerHandler } from "./pointer-handler";

export async function layoutScreen(game: string, signal: AbortSignal): Promise<HTMLElement> {
  const [site, usual] = await Promise.all([fetchSite(), openWork({ name: game })]);
  const library = await fetchLibrary(usual.rules);
  const offer = site.games.find(({ name }) => name === usual.rules) as Offer;
  document.title = "Lay out a table · Sandtable";
  const editor = new Editor({ ...usual, ...lastWork(usual.rules), kinds: usual.kinds }, offer, library, signal);
  await editor.store.checking;
  return editor.element;
}

class Editor {
  readonly store: PlanStore;
  readonly element: HTMLElement;
  private readonly board = new Board();
  private readonly handles = new Handles(this.board);
  private readonly parts: (Inspector | Panes | Palette)[];
  private readonly status = h("div.status", { role: "status" });
  private readonly name = h("input", { name: "Name", "aria-label": "Name", maxlength: 60, autocomplete: "off" });
  private readonly undo = h("button", { onclick: () => this.store.travel(this.store.past, this.store.future) }, "Undo");
  private readonly redo = h("button", { onclick: () => this.store.travel(this.store.future, this.store.past) }, "Redo");

  constructor(
    work: Work,
    offer: Offer,
    library: Library,
    private readonly signal: AbortSignal,
  ) {
    const store = new PlanStore(work, (busy) => this.draw(busy));
    const handler = new LayoutPointerHandler(store, this.board, this.handles);
    const panes = new Panes(
      store,
      offer,
      library,
      (scenario) => this.open(scenario).catch(report),
      () => this.byHand(),
    );
    const [inspector, palette] = [new Inspector(store), new Palette(store)];
    [this.store, this.parts] = [store, [inspector, panes, palette]];
    this.element = h(
      "div.stage.layout",
      {},
      this.header(offer),
      h("main.arena", {}, this.board.element, controls(this.board, new Pointer(this.board, handler))),
      h("aside.panel", {}, inspector.element, panes.element),
      h("footer.bar", {}, this.status, palette.element),
    );
    this.name.value = work.name;
    this.name.addEventListener("input", () => this.rename(this.name.value));
    const pressed = (event: KeyboardEvent) => {
      const typing = (event.target as Element).matches("input, select");
      if (this.element.isConnected && !typing && handler.key(event)) event.preventDefault();
    };
    addEventListener("keydown", pressed, { signal });
    store.check();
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
        h("button.to-tools", { onclick: () => this.toTools().catch(report) }, "Tools"),
        h("button.save", { onclick: () => this.save().catch(report) }, "Save the YAML"),
        h(
          "button.primary.play",
          { onclick: () => this.play().catch(report) },
          "Play",
          h("span.roomy", {}, " on this table"),
        ),
      ),
    );
  }

  private draw(busy: boolean): void {
    const { store, board } = this;
    this.element.setAttribute("aria-busy", String(busy));
    [this.undo.disabled, this.redo.disabled] = [store.past.length === 0, store.future.length === 0];
    if (!Array.isArray(store.selected) || !busy) this.handles.show(store.item ?? store.pieces);
    if (busy) return;
    board.show(store.scene);
    board.overlay({});
    board.highlight(store.singly ? "" : (store.pieces[0]?.card ?? ""));
    board.element.classList.toggle("adding", store.adding !== undefined);
    this.handles.show(store.item ?? store.pieces);
    for (const part of this.parts) part.draw();
    this.drawStatus();
  }

  private drawStatus(): void {
    const { fault, verdict, adding } = this.store;
    const again = verdict?.fault && h("button", { onclick: () => this.store.setUp().catch(report) }, "Set up again");
    const hint = adding
      ? `${heading(adding.name)}: ${adding.about}. Click on the table to put it down.`
      : "Pick something below and click on the table. Drag it to move it, and its handles to change it.";
    const warnings = (verdict?.warnings ?? []).map((warning) => h("span.warning", {}, warning));
    fill(this.status, fault ? [h("p.refusal", {}, fault), again] : h("p", {}, hint, warnings));
    this.element.classList.toggle("faulty", fault !== undefined);
  }

  private rename(name: string): void {
    this.store.work.name = name;
    this.store.keep();
  }

  /** Takes up another scenario. It is a change like any other, and can be undone. */
  private async open(scenario: Source): Promise<void> {
    const work = await openWork(scenario);
    if (work.rules !== this.store.work.rules) throw new Error(`${scenario.name} is a scenario for ${work.rules}`);
    this.name.value = work.name;
    this.rename(work.name);
    this.store.selected = undefined;
    this.store.change((plan) => Object.assign(plan, work.plan));
  }

  private async byHand(): Promise<void> {
    const { plan, work } = this.store;
    const { yaml } = await call<Verdict>(`layouts/${work.rules}`, { ...plan, steps: [] });
    const steps = await setUpByHand(await source(work.name, new Blob([yaml])), this.element, this.signal);
    if (steps) this.store.change((plan) => Object.assign(plan, { steps, places: [] }));
  }

  /** Returns the scenario's file, unless the game refuses it. */
  private async checked(): Promise<{ file: Source; yaml: string }> {
    const { store } = this;
    await store.checking;
    if (store.fault || !store.verdict) throw new Error(`Mend the layout first: ${store.fault}`);
    const { yaml } = store.verdict;
    return { file: await source(`${store.work.name.trim() || "My table"}.yaml`, new Blob([yaml])), yaml };
  }

  /** Puts the scenario among the start page's, and returns its file. */
  private async keep(): Promise<Kept & { yaml: string }> {
    const { file, yaml } = await this.checked();
    return { ...(await keep("scenarios", this.store.work.rules, file)), yaml };
  }

  private async toTools(): Promise<void> {
    const { file } = await this.checked();
    takeTo("balance", this.store.work.rules, { scenario: file, armies: [undefined, undefined] });
  }

  private async save(): Promise<void> {
    const { name, path, yaml } = await this.keep();
    download(name, yaml);
    notify(`It is kept as ${path}, and is among the scenarios on the start page.`);
  }

  private async play(): Promise<void> {
    await this.keep();
    location.hash = `#/table/${this.store.work.rules}`;
  }
}
