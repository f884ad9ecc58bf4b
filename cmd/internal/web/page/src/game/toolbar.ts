// The tools and buttons of the selected card, and the line that says how to use them.

import type { Frame } from "../api";
import { fill, h } from "../dom";
import { cite } from "../rulebook";
import type { Button, Sketch, Tool } from "../scene";
import { toolOf } from "./pointing";

interface Hand {
  use(tool: string): void;
  select(card: string): void;
  button(button: Button): HTMLElement;
}

/** Returns the card that is to act, while none is selected that can. Its tools are then out of sight. */
function idleCard({ scene }: Frame, selected: string): { id: string; title: string } | undefined {
  const focus = scene?.cards?.find(({ id }) => id === scene.decision?.focus);
  if (!focus || selected === focus.id || scene?.decision?.ready?.includes(selected)) return undefined;
  return { id: focus.id, title: focus.title };
}

export class Toolbar {
  readonly element = h("div.orders");
  readonly hint = h("span.hint");
  private drawn = "";

  constructor(private readonly hand: Hand) {}

  show(frame: Frame, selected: string, sketch?: Sketch): void {
    const { hand } = this;
    const { tools = [], buttons = [], tool: inHand } = sketch ?? {};
    const idle = idleCard(frame, selected);
    // Buttons are left alone while nothing changes, or a click could fall between two of them.
    const key = JSON.stringify([tools, buttons, inHand, idle]);
    if (key === this.drawn) return;
    this.drawn = key;
    const toolButton = ({ id, label }: Tool) =>
      h(
        "button.tool",
        { "data-tool": id, "data-term": label, "aria-pressed": String(id === inHand), onclick: () => hand.use(id) },
        label,
      );
    fill(
      this.element,
      tools.length > 0 && h("div.group", {}, tools.map(toolButton)),
      buttons.map((button) => hand.button(button)),
      idle && h("button.back", { onclick: () => hand.select(idle.id) }, `Pick ${idle.title}`),
    );
    const tool = toolOf(sketch);
    fill(
      this.hint,
      idle ? "Units that can act are ringed with light." : tool?.hint,
      " ",
      cite(frame.rules, tool?.rule),
    );
  }
}
