import type { Frame, Line } from "../api";
import { movedOn } from "../clicks";
import { type Child, dismiss, fill, h } from "../dom";
import { openRules } from "../rulebook";
import { sideClass } from "../scene";
import { actionButton } from "./buttons";
import { drawLine } from "./log";
import { drawBriefing, outcome, sideName } from "./standing";

/** How many of the latest rolls both players are shown as the screen passes between them. */
const mostRolls = 3;

/** Covers the screen for the briefing, at the end of a game, and while it passes between two people who have secrets. */
export class Cover {
  readonly element = h("div.cover", { hidden: true, role: "dialog", "aria-modal": "true" });
  /** The seat that lifted the cover, until it next comes down. */
  private holder?: number;
  /** The steps that rolled dice since it was last lifted. */
  private rolls: Line[] = [];

  get down(): boolean {
    return !this.element.hidden;
  }

  /** Afterwards is what can be done once the game is over. */
  show(frame: Frame, afterwards: Child): void {
    const lift = (label: string) =>
      actionButton("button.lift", label, () => {
        [this.holder, this.rolls] = [frame.seat, []];
        this.set(false);
      });
    const shared = frame.secrets === true && !frame.people.includes(false);
    const passing = shared && !frame.result && frame.seat !== this.holder;
    this.rolls = [...this.rolls, ...(frame.public ?? []).filter(({ rolls }) => rolls)].slice(-mostRolls);
    this.element.classList.toggle("opaque", passing);
    if (passing) {
      // A notice may name what the last player tried.
      if (this.holder !== undefined) dismiss();
      this.holder = undefined;
      const name = sideName(frame, frame.seat);
      const rolls = this.rolls.length > 0 && h("ol.public", {}, this.rolls.map(drawLine));
      const words = [h("h2.emblem", {}, `${name} is next`), h("p", {}, "The other player should then look away.")];
      fill(this.element, h(`section.${sideClass(frame.seat)}`, {}, rolls, words, lift(`Show ${name}'s table`)));
    } else if (frame.result) {
      const title = ["Defeat", "A draw", "Victory"][2 * (frame.result.scores[frame.viewer] ?? -1)];
      const next = frame.nextOpponent && `Your next opponent is ${frame.nextOpponent}.`;
      const words = [outcome(frame), frame.guide?.say ?? frame.rating, next].map((text) => text && h("p", {}, text));
      fill(
        this.element,
        h("section", {}, h("h2", {}, title ?? "The game is over"), words, afterwards, lift("Look at the table")),
      );
    }
    const ended = frame.result !== undefined && (!frame.whole || frame.public !== undefined);
    this.set(passing || (ended && (!frame.guide || frame.guide.free === true)));
  }

  /** Says how the battle is won, until the player goes on. It hides the table, which may hold a secret. */
  brief(frame: Frame, label: string, goOn: () => void): void {
    const begin = actionButton("button.primary.lift.to-battle", label, () => {
      this.set(false);
      goOn();
    });
    const learn = h("a.button.learn", { href: `#/lesson/${frame.rules}/next` }, "New to it? Learn by playing");
    const rules = h("button", { onclick: () => openRules(frame.rules) }, "Rules");
    this.element.classList.toggle("opaque", frame.secrets === true && !frame.people.includes(false));
    fill(
      this.element,
      h("section.briefing", {}, drawBriefing(frame), h("div.orders", {}, begin, frame.newcomer && learn, rules)),
    );
    this.set(true);
  }

  /** What lies beneath is inert: no key, search or screen reader reaches it. */
  private set(down: boolean): void {
    if (down !== this.down) movedOn();
    this.element.hidden = !down;
    this.element.ariaLabel = this.element.querySelector("h2")?.textContent ?? "";
    for (const beneath of this.element.parentElement?.children ?? []) {
      beneath.toggleAttribute("inert", down && beneath !== this.element);
    }
    if (down) this.element.querySelector<HTMLElement>(".lift")?.focus();
  }
}
