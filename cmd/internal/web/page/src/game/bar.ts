// The bar under the table: what the player is asked, or what the game is waiting for.

import type { Frame } from "../api";
import { arrange, type Child, fill, h, patch } from "../dom";
import { cite } from "../rulebook";
import { type Routine, sideClass } from "../scene";
import type { Correction } from "../tabletop/correction";
import { tray, wording } from "../tabletop/dice";
import { actionButton } from "./buttons";
import { drawGuide } from "./guide";
import type { Orders } from "./orders";
import { outcome, sideName } from "./standing";
import { atTheCostOfTheRating } from "./warnings";

/** The game whose bar it is. */
export interface BarOwner {
  readonly frame: Frame;
  send(verb: string, more: object): unknown;
  setUp(): void;
  /** Says that the orders have been carried out on a real table. */
  carriedOut(): void;
  togglePause(): void;
  hurry(): void;
  routine(routine: Routine): HTMLElement;
  /** Returns the buttons for a game that is over. */
  afterwards(): Child;
}

interface Situation {
  frame: Frame;
  playing: boolean;
  /** Set in a lesson or a puzzle that has one way forward. */
  scripted: boolean;
  paused: boolean;
  /** Set while the script does the deciding seat's set-up. */
  settingUp: boolean;
  ordersDue: boolean;
  correction?: Correction;
}

function whose(frame: Frame): Child {
  const { seat, people, players } = frame;
  const who = people[seat] && !people[1 - seat] ? "Your decision" : players[seat];
  return h("strong.emblem", {}, `${sideName(frame, seat)} · ${who}`);
}

export class Bar {
  /** The decision's own buttons, and the row that holds them. Both stay in place from one decision to the next. */
  private readonly answers = h("div.orders");
  private readonly row: HTMLElement;
  private waitingFor = "";

  constructor(
    private readonly game: BarOwner,
    private readonly orders: Orders,
    private readonly hintButton: HTMLElement,
  ) {
    this.row = h("div.row", {}, orders.toolbar.element, orders.toolbar.hint, this.answers);
  }

  show(element: HTMLElement, now: Situation): void {
    const { frame, playing } = now;
    element.className = `bar ${sideClass(frame.seat)} ${frame.scene?.decision?.urgent ? "urgent" : ""}`;
    const guide = drawGuide(frame, (action) => this.orders.press(action, true));
    if (now.scripted && !playing) {
      fill(element, guide);
      element.querySelector<HTMLElement>(".onwards")?.focus({ preventScroll: true });
      return;
    }
    const content =
      now.correction?.bar() ?? (frame.result ? this.ending(now) : playing ? this.question(now) : this.onTheTable(now));
    // The buttons stay while one agent plays on, or a click could fall between two sets of them.
    const waiting = content ? "" : `${frame.seat} ${now.paused}`;
    if (waiting && waiting === this.waitingFor) return;
    this.waitingFor = waiting;
    arrange(element, guide, content || this.waiting(now));
    // A tablet's keyboard would cover the table, and it has the buttons.
    if (!matchMedia("(pointer: coarse)").matches) element.querySelector<HTMLElement>(".faces, button.done")?.focus();
  }

  /** Asks for what a real table owes the game, if anything: dice, or orders carried out. */
  private onTheTable({ frame, ordersDue }: Situation): Child {
    const side = h("strong.emblem", {}, `${sideName(frame, frame.seat)} · ${frame.players[frame.seat]}`);
    const wanted = frame.table?.throw;
    if (wanted) {
      const ask = h("span", {}, h("b.wanted", {}, wording(wanted)), " · ", h("small", {}, wanted.step.words));
      return [h("p.prompt", {}, side, ask), tray(wanted, (dice) => this.game.send("roll", { dice }))];
    }
    const done = actionButton("button.primary.done", "Done", () => this.game.carriedOut());
    return (
      ordersDue && [
        h("p.prompt", {}, side, "Carry out the orders on your table. Point at one to see its measurements."),
        h("div.orders", {}, done),
      ]
    );
  }

  private question({ frame, scripted }: Situation): Child {
    const { scene, menu = [], rules } = frame;
    const buttons =
      scene?.decision?.buttons ?? (scene ? [] : menu.map(({ action, words }) => ({ action, label: words })));
    const setUp = () => actionButton("button.set-up", "Set up for me", () => this.game.setUp());
    const routine = !scripted && scene?.routines?.find(({ id }) => id === scene.decision?.routine);
    const controls = [
      ...buttons.map((button) => ({ key: button, draw: () => this.orders.button(button) })),
      ...(scene?.turn === 0 ? [{ key: "set-up", draw: setUp }] : []),
      ...(routine ? [{ key: [routine.id, frame.answers], draw: () => this.game.routine(routine) }] : []),
    ];
    patch(
      this.answers,
      controls,
      ({ key }) => JSON.stringify(key),
      ({ draw }) => draw(),
    );
    const prompt = h(
      "span",
      {},
      scene?.decision?.prompt ?? "Choose an action.",
      " ",
      cite(rules, scene?.decision?.rule),
    );
    return [h("p.prompt", {}, whose(frame), prompt, !scripted && this.hintButton), scene ? this.row : this.answers];
  }

  private waiting({ frame, paused, settingUp }: Situation): Child {
    const cost = "A game is not rated once the AI is hurried.";
    const hurry = () => atTheCostOfTheRating(this.game.frame, cost, "Hurry it", () => this.game.hurry());
    const state = paused ? "Paused." : h("span.thinking", {}, "Thinking", h("i"), h("i"), h("i"));
    return [
      h("p.prompt", {}, whose(frame), state),
      h(
        "div.orders",
        {},
        h("button.hurry", { disabled: paused || settingUp, onclick: hurry }, "Move now"),
        h("button.pause", { onclick: () => this.game.togglePause() }, paused ? "Go on" : "Pause"),
      ),
    ];
  }

  private ending({ frame }: Situation): Child {
    return [
      h("p.prompt", {}, h("strong", {}, outcome(frame)), h("span.rating", {}, frame.rating)),
      this.game.afterwards(),
    ];
  }
}
