// Setting both armies up by hand is the start of a game for two people, whose steps are then kept.

import { call, report } from "../api";
import { h } from "../dom";
import { gameScreen } from "../screens/game";
import type { Source } from "../sources";

/** Shows the game in place of a screen, and returns the steps of its set-up, or nothing if the player gives up. */
export async function setUpByHand(
  scenario: Source,
  screen: HTMLElement,
  signal: AbortSignal,
): Promise<unknown[] | undefined> {
  const { id } = await call<{ id: string }>("games", { scenario, seats: ["person", "person"] });
  const done = new AbortController();
  const left = () => done.abort();
  signal.addEventListener("abort", left, { signal: done.signal });
  done.signal.addEventListener("abort", () => call(`games/${id}`, undefined, "DELETE").catch(report));
  const game = await gameScreen(id, done.signal, false);
  const keep = await new Promise<boolean>((resolve) => {
    const banner = h(
      "div.by-hand",
      {},
      h("span", {}, "Set up both sides. What you do before the first turn is saved with the layout."),
      h("button.primary", { onclick: () => resolve(true) }, "Keep this set-up"),
      h("button", { onclick: () => resolve(false) }, "Cancel"),
    );
    game.classList.add("under-banner");
    screen.replaceWith(game, banner);
    game.dispatchEvent(new Event("shown"));
  });
  try {
    return keep ? await call<unknown[]>(`games/${id}/steps`) : undefined;
  } finally {
    left();
    document.body.replaceChildren(screen);
  }
}
