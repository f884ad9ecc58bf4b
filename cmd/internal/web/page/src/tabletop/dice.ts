// Asks for a roll of the real dice.

import type { Frame, Throw } from "../api";
import { type Child, h, select } from "../dom";
import { actionButton } from "../game/buttons";
import { die } from "../game/log";

const habits: [string, string][] = [
  ["all", "Ask for every roll"],
  ["mine", "Ask in my own actions"],
  ["none", "Never ask"],
];

const habit = () => localStorage.getItem("dice") ?? "all";

/** Says whether the player leaves the waiting roll to the program. A page that is new, or has gone back, always asks. */
export const leftToProgram = (frame: Frame): boolean =>
  !frame.whole && (habit() === "none" || (habit() === "mine" && !frame.people[frame.seat]));

export const wording = ({ count, sides, label }: Throw): string =>
  `Roll ${count === 1 ? "a" : count} D${sides}: ${label}`;

/** Returns the controls for a roll. An empty text leaves it to the program. */
export function tray(wanted: Throw, roll: (dice: string) => void): Child {
  const { count, sides } = wanted;
  const text = h("input.faces", {
    name: "dice",
    "aria-label": wording(wanted),
    placeholder: count === 1 ? "What it shows" : `What the ${count} show`,
    autocomplete: "off",
    inputmode: "decimal",
  });
  const enter = () => (text.value.trim() ? roll(text.value) : text.focus());
  text.addEventListener("keydown", (event) => event.key === "Enter" && enter());
  const add = (face: number) => {
    text.value = `${text.value} ${face}`.trim();
    if (text.value.split(" ").length === count) enter();
  };
  const faces = Array.from({ length: sides <= 12 ? sides : 0 }, (_, i) =>
    h("button.face", { "data-face": i + 1, "aria-label": i + 1, onclick: () => add(i + 1) }, die(sides, i + 1)),
  );
  return h(
    "div.row.tray",
    {},
    h("div.orders", {}, faces, text, actionButton("button.primary.enter", "Enter", enter)),
    h(
      "div.orders",
      {},
      actionButton("button.auto", "Roll for me", () => roll("")),
      select("Dice", habits, habit(), (value) => localStorage.setItem("dice", value)),
    ),
  );
}
