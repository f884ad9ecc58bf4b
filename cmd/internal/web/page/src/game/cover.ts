import type { Frame } from "../api";
import { type Child, dismiss, fill, h } from "../dom";
import { sideClass } from "../scene";
import { actionButton } from "./orders";
import { outcome, sideName } from "./stage";

/** Covers the screen at the end of a game, and while it passes between two people who have secrets. */
export class Cover {
  readonly element = h("div.cover", { hidden: true, role: "dialog", "aria-modal": "true" });
  /** The seat that lifted the cover, until it next comes down. */
  private holder?: number;

  get down(): boolean {
    return !this.element.hidden;
  }

  /** Afterwards is what can be done once the game is over. */
  show(frame: Frame, afterwards: Child): void {
    const { element } = this;
    const lift = (label: string) =>
      actionButton("button.lift", label, () => {
        this.holder = frame.seat;
        this.set(false);
      });
    const shared = frame.secrets === true && !frame.people.includes(false);
    const passing = shared && !frame.result && frame.seat !== this.holder;
    element.classList.toggle("opaque", passing);
    if (passing) {
      // A notice may name what the last player tried.
      if (this.holder !== undefined) dismiss();
      this.holder = undefined;
      const name = sideName(frame, frame.seat);
      const words = [h("h2.emblem", {}, `${name} is next`), h("p", {}, "The other player should look away.")];
      fill(element, h(`section.${sideClass(frame.seat)}`, {}, words, lift(`Show ${name}'s table`)));
    } else if (frame.result) {
      const title = ["Defeat", "A draw", "Victory"][2 * (frame.result.scores[frame.viewer] ?? -1)];
      const words = [h("h2", {}, title ?? "The game is over"), h("p", {}, outcome(frame)), h("p", {}, frame.rating)];
      fill(element, h("section", {}, words, afterwards, lift("Look at the table")));
    }
    this.set(passing || (frame.result !== undefined && !frame.whole));
  }

  /** What lies beneath is inert: no key, search or screen reader reaches it. */
  private set(down: boolean): void {
    this.element.hidden = !down;
    for (const beneath of this.element.parentElement?.children ?? []) {
      beneath.toggleAttribute("inert", down && beneath !== this.element);
    }
  }
}
