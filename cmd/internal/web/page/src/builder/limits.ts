// An army's cap on points and its limits on cards: the form that sets them, and the totals beside them.

import { type Child, fill, h, heading, select } from "../dom";
import { figures } from "../game/cards";
import { isTree, type Tree, type Value } from "../screens/editor";
import type { Total } from "../tools/answers";

/** The keys of an army that this form edits. */
export const capKey = "max_points";
const limitsKey = "limits";

export function drawTotal(total?: Total): Child {
  const { points, max_points, price_list } = total ?? {};
  const value = points === undefined ? "–" : `${points}${max_points ? ` of ${max_points}` : ""}`;
  const over = max_points !== undefined && (points ?? 0) > max_points;
  return h(over ? "div.over" : "div", {}, figures([{ name: price_list ? "To spend" : "Points", value }]));
}

/** Lists how many the army has of each card that it or the scenario limits. */
export function drawCounts({ limits = [] }: Total): Child {
  const count = ({ name, taken, most }: (typeof limits)[number]) =>
    h(taken > most ? "li.over" : "li", {}, `${heading(name)}: ${taken} of ${most}`);
  return limits.length > 0 && h("ul.counts", { "aria-label": "Limited cards" }, limits.map(count));
}

export class LimitsForm {
  private readonly rows = h("div.editor");
  private readonly adder = h("div");
  readonly element = h("div.limits", {}, this.rows, this.adder);
  private army: Tree = {};
  private total?: Total;
  private offered = "";

  constructor(private readonly changed: () => void) {}

  private get limits(): Tree {
    const limits = this.army[limitsKey];
    return isTree(limits) ? limits : {};
  }

  /** Draws the fields. They then stay as they are while the player types. */
  show(army: Tree): void {
    this.army = army;
    const remove = (name: string) => {
      const { [name]: _, ...rest } = this.limits;
      this.setLimits(rest);
    };
    const limit = (name: string) =>
      h(
        "div.item.wide",
        {},
        this.number(`Most of ${name}`, this.limits, name),
        h("button.plain", { "aria-label": `Remove the limit on ${name}`, onclick: () => remove(name) }, "✕"),
      );
    fill(this.rows, this.number("Cap on points", army, capKey), Object.keys(this.limits).map(limit));
  }

  /** Offers the names that have no limit yet. A price list has its money, and a limit on each card, instead. */
  offer(names: string[], total: Total): void {
    const free = names.filter((name) => !(name in this.limits));
    [this.total, this.element.hidden] = [total, total.price_list === true];
    if (JSON.stringify(free) === this.offered) return;
    this.offered = JSON.stringify(free);
    const options = free.map((name): [string, string] => [name, heading(name)]);
    const add = (name: string) => this.setLimits({ ...this.limits, [name]: this.taken(name) });
    fill(this.adder, select("Limit a card", [["", "Limit a card or a unit…"], ...options], "", add));
  }

  /** A new limit starts at what the army has: of a card or, if no card has the name, of a unit. */
  private taken(name: string): number {
    const lines = this.total?.units ?? [];
    const inUnit = (entry: string) => {
      const [, count = "1", card = entry] = /^(\d+) x (.*)$/.exec(entry) ?? [];
      return card === name ? Number(count) : 0;
    };
    const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
    const cards = sum(lines.map(({ count, cards }) => count * sum(cards.map(inUnit))));
    return cards || sum(lines.map((line) => (line.name === name ? line.count : 0)));
  }

  private setLimits(limits: Tree): void {
    if (Object.keys(limits).length > 0) this.army[limitsKey] = limits;
    else delete this.army[limitsKey];
    this.show(this.army);
    this.changed();
  }

  private number(label: string, tree: Tree, key: string): HTMLElement {
    const read = (): Value => (/^\d+$/.test(input.value.trim()) ? Number(input.value) : input.value.trim());
    const input: HTMLInputElement = h("input", {
      name: label,
      value: String(tree[key] ?? ""),
      placeholder: "none",
      inputmode: "numeric",
      autocomplete: "off",
      oninput: () => {
        tree[key] = read();
        this.changed();
      },
    });
    return h("label", {}, h("small", {}, label), input);
  }
}
