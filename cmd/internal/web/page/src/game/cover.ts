import type { Frame } from "../api";
import { type Child, fill, h } from "../dom";
import { sideClass } from "../scene";
import { actionButton } from "./orders";
import { outcome, sideName } from "./stage";

/** Covers the screen at the end of a game, and while it passes between two people who have secrets. */
export class Cover {
  readonly element = h("div.cover", { hidden: true });
  /** The seat to which the screen was last handed. */
  private holder?: number;

  /** Afterwards is what can be done once the game is over. */
  show(frame: Frame, afterwards: Child): void {
    const { element } = this;
    const lift = (label: string) =>
      actionButton("button.lift", label, () => {
        this.holder = frame.seat;
        element.hidden = true;
      });
    const passing =
      frame.secrets === true && !frame.people.includes(false) && !frame.result && frame.seat !== this.holder;
    element.hidden = !passing && (!frame.result || frame.whole);
    element.classList.toggle("opaque", passing);
    if (passing) {
      const name = sideName(frame, frame.seat);
      const words = [h("h2.emblem", {}, `${name} is next`), h("p", {}, "The other player should look away.")];
      fill(element, h(`section.${sideClass(frame.seat)}`, {}, words, lift(`Show ${name}'s table`)));
    } else if (frame.result) {
      const title =
        ["Defeat", "A draw", "Victory"][2 * (frame.result.scores[frame.viewer] ?? -1)] ?? "The game is over";
      const words = [h("h2", {}, title), h("p", {}, outcome(frame)), h("p", {}, frame.rating)];
      fill(element, h("section", {}, words, afterwards, lift("Look at the table")));
    }
  }
}
