import { report } from "../api";
import { type Child, dismiss, fill, h } from "../dom";
import { readMeasure } from "../measures";
import { tidy } from "./plan";

/** A part of the panel that is built again only when its key changes, so that a field in use stays in use. */
export class Form {
  readonly element = h("div");
  private key?: string;
  private refreshers: (() => void)[] = [];

  show(key: unknown, build: () => Child): void {
    if (JSON.stringify(key) !== this.key) {
      [this.key, this.refreshers] = [JSON.stringify(key), []];
      fill(this.element, build());
    }
    for (const refresh of this.refreshers) refresh();
  }

  /** Makes a field for a number in a unit. What cannot be read is put back as it was, with the reason. */
  number(label: string, unit: string, read: () => number, write: (value: number) => void): HTMLElement {
    const input = h("input", { name: label, autocomplete: "off" });
    let shown = "";
    input.addEventListener("change", () => {
      const typed = input.value;
      input.value = shown;
      if (typed.trim() === "") return;
      try {
        const value = tidy(readMeasure(typed, unit));
        if (Math.abs(value) >= maxTyped) throw new Error(`“${typed}” is too large.`);
        dismiss();
        write(value);
      } catch (error) {
        report(error);
      }
    });
    this.refreshers.push(() => {
      const now = String(tidy(read()));
      if (now !== shown) input.value = shown = now;
    });
    return h("label.number", {}, h("small", {}, label), input, h("span", {}, unit));
  }
}

const maxTyped = 100_000;

export const button = (label: string, onclick: () => unknown, title?: string) => h("button", { onclick, title }, label);
