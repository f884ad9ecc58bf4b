// The panel's tabs: the table, the armies and the scenario's other keys.

import { report } from "../api";
import { type Child, h, select } from "../dom";
import type { Library } from "../library";
import { sideClass } from "../scene";
import { editor } from "../screens/editor";
import type { Offer } from "../screens/frame";
import { optionsOf, type Source, sourceChooser, sourcesOf } from "../sources";
import { button, Form } from "./form";
import type { PlanStore } from "./plan-store";

const tabs = ["Table", "Armies", "Options"] as const;

/** The largest table that is drawn. Each game has a lower limit of its own. */
const largest = 300;

export class Panes extends Form {
  private tab: (typeof tabs)[number] = "Table";
  /** Counts the times that the options were changed by anything but their own fields. */
  private replaced = 0;
  private typed = "";

  constructor(
    private readonly store: PlanStore,
    private readonly offer: Offer,
    private readonly library: Library,
    private readonly open: (scenario: Source) => void,
    private readonly byHand: () => Promise<void>,
  ) {
    super();
  }

  draw(): void {
    const { plan, verdict, scene } = this.store;
    if (JSON.stringify(plan.options) !== this.typed)
      [this.typed, this.replaced] = [JSON.stringify(plan.options), this.replaced + 1];
    const keys = {
      Table: scene.unit,
      Armies: [plan.armies, plan.steps.length, verdict?.next, scene.turn, scene.sides],
      Options: this.replaced,
    };
    const tab = (name: Panes["tab"]) =>
      h(
        "button",
        { "data-tab": name, "aria-pressed": String(name === this.tab), onclick: () => this.turnTo(name) },
        name,
      );
    const pane = { Table: () => this.table(), Armies: () => this.armies(), Options: () => this.options() }[this.tab];
    this.show([this.tab, keys[this.tab]], () => [h("nav.tabs", {}, tabs.map(tab)), h("div.pane", {}, pane())]);
  }

  private turnTo(tab: Panes["tab"]): void {
    this.tab = tab;
    this.draw();
  }

  private table(): Child {
    const { store, offer } = this;
    const side = (label: string, axis: 0 | 1) =>
      this.number(
        label,
        store.scene.unit.trim(),
        () => store.plan.layout.size[axis],
        (to) => {
          if (to < 1 || to > largest)
            throw new Error(`A side of the table must be from 1 to ${largest}${store.scene.unit}.`);
          store.resize(store.plan.layout.size.with(axis, to) as [number, number]);
        },
      );
    const scenarios = sourcesOf("scenarios", offer, this.library);
    const from = select("Start from", [["", "A scenario…"], ...optionsOf(scenarios)], "", (i) => {
      from.value = "";
      this.open(scenarios[Number(i)] as Source);
    });
    const clear = () => store.change((plan) => Object.assign(plan, { steps: [], places: [] }).layout.items.splice(0));
    return [
      h("h4", {}, "Size"),
      h("div.numbers", {}, side("West to east", 0), side("South to north", 1)),
      h("h4", {}, "Start from"),
      h("div.orders", {}, from, sourceChooser("File…", this.open)),
      h("div.orders", {}, button("Clear the table", clear)),
    ];
  }

  private army(seat: number): Child {
    const { store, offer } = this;
    const armies = sourcesOf("armies", offer, this.library);
    const chosen = store.plan.armies[seat] as Source;
    const same = armies.findIndex(({ name, text }) => name === chosen.name && text === chosen.text);
    const index = same < 0 ? armies.push(chosen) - 1 : same;
    const field = (army?: Source) =>
      store.change((plan) => Object.assign(plan, { steps: [], places: [] }).armies.splice(seat, 1, army ?? chosen));
    const side = store.scene.sides?.[seat]?.name ?? `Seat ${seat}`;
    return [
      h(`h4.emblem.${sideClass(seat)}`, {}, side),
      h(
        "div.orders",
        {},
        select(`${side} army`, optionsOf(armies), String(index), (i) => field(armies[Number(i)])),
        sourceChooser("File…", field),
      ),
    ];
  }

  private armies(): Child {
    const { store } = this;
    const { plan, verdict, scene } = store;
    const lift = () => store.change((plan) => Object.assign(plan, { steps: [], places: [] }));
    const first =
      verdict && scene.turn > 0
        ? `${scene.sides[verdict.next]?.name} decides first.`
        : "The game begins with the rest of the set-up.";
    return [
      [0, 1].map((seat) => this.army(seat)),
      h("a", { href: `#/army/${this.offer.name}` }, "Build an army"),
      h("h4", {}, "Where they stand"),
      h(
        "p.faint",
        {},
        plan.steps.length > 0
          ? `Drag and turn the units to match your table. ${first}`
          : "The game starts with its set-up: deployment, and all else that the players buy or place. Do it now to save it with the table.",
      ),
      h(
        "div.orders",
        {},
        button(
          "Set up for me",
          () => store.setUp().catch(report),
          "The script makes every choice of the set-up, for both sides",
        ),
        button(
          "By hand…",
          () => this.byHand().catch(report),
          "Make every choice of the set-up yourself, for both sides",
        ),
        plan.steps.length > 0 && button("Take them off", lift),
      ),
    ];
  }

  private options(): Child {
    const options = structuredClone(this.store.plan.options);
    return editor(options, (reshaped) => {
      if (!reshaped) this.typed = JSON.stringify(options);
      this.store.change((plan) => Object.assign(plan, { options: structuredClone(options) }));
    });
  }
}
