// The tab that has the agents' own menu, and a box for any action's text.

import type { Frame } from "../api";
import { type Child, h } from "../dom";
import type { Orders } from "./orders";

export function drawOptions({ menu = [] }: Frame, orders: Orders, routines: Child): Child {
  if (menu.length === 0) return h("p.faint", {}, "It is not your decision.");
  const text = h("input", {
    name: "action",
    placeholder: "Or type an action",
    "aria-label": "Action text",
    autocomplete: "off",
  });
  text.addEventListener("keydown", (event) => event.key === "Enter" && text.value && orders.press(text.value));
  const options = menu.map(({ action, words }) => orders.button({ action, label: words }, true));
  const about = h("p.faint", {}, "Some of what you can do, in no order of merit.");
  return [routines, about, h("div.options", {}, options), text];
}
