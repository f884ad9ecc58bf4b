// Shows the screen that the address names, such as #/game/ID.

import { reasonOf } from "./api";
import { builderScreen } from "./builder/screen";
import { movedOn } from "./clicks";
import { dismiss, fill, h, notify } from "./dom";
import { layoutScreen } from "./layout/screen";
import { moveFromBrowser } from "./library";
import { closeRules } from "./rulebook";
import { exerciseScreen } from "./screens/course";
import { gameScreen } from "./screens/game";
import { leagueScreen } from "./screens/league";
import { showPublished } from "./screens/published";
import { recordScreen, reviewScreen } from "./screens/record";
import { fieldScreen, startScreen, tabletopScreen } from "./screens/start";
import { trainingScreen } from "./screens/training";
import { hideTip } from "./tip";
import { toolScreens } from "./tools/screen";

/** A screen hears the event "shown" once it can be measured, and stops its work when the signal says that it has been left. */
type Screen = (argument: string, signal: AbortSignal) => Promise<HTMLElement>;

const screens = new Map<string, Screen>([
  ["game", gameScreen],
  ["lesson", exerciseScreen("lesson")],
  ["puzzle", exerciseScreen("puzzle")],
  ["record", recordScreen],
  ["review", reviewScreen],
  ["table", tabletopScreen],
  ["field", fieldScreen],
  ["army", builderScreen],
  ["layout", layoutScreen],
  ["league", leagueScreen],
  ["training", trainingScreen],
  ...toolScreens,
]);

let visit = new AbortController();

async function route(): Promise<void> {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, name = "", argument = ""] = location.hash.split("/");
  dismiss();
  closeRules();
  hideTip();
  movedOn();
  let screen: HTMLElement;
  try {
    screen = await (screens.get(name) ?? startScreen)(decodeURIComponent(argument), signal);
  } catch (error) {
    screen = h(
      "div.sheet",
      {},
      h("p.refusal", {}, reasonOf(error)),
      h("a.button", { href: "#/" }, "To the start page"),
    );
  }
  if (signal.aborted) return;
  fill(document.body, screen);
  scrollTo(0, 0);
  screen.dispatchEvent(new Event("shown"));
}

async function start(): Promise<void> {
  // The token has become a cookie, and should stay out of bookmarks and pictures of the screen.
  if (location.search) history.replaceState(null, "", location.pathname + location.hash);
  const faults = await moveFromBrowser();
  addEventListener("hashchange", route);
  await route();
  if (faults.length > 0) notify(faults.join(" "));
}

// A contest's site has this script draw its replays.
const published = document.getElementById("replay");
if (published) showPublished(published);
else void start();
