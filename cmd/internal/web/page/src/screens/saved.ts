// The saved games on the start page.

import { call, type Frame, reasonOf, report } from "../api";
import { type Child, chooser, fill, h, heading } from "../dom";
import { drawView } from "../game/plain";
import { lead } from "../game/standing";
import { thumbnail } from "../table/thumbnail";

interface Saved {
  id: string;
  game: string;
  players: [string, string];
  changed: string;
  result?: { scores: [number, number] };
  tabletop?: boolean;
  fault?: string;
}

/** Some of the games, the latest first, and how many are older still. */
interface SavedPage {
  games: Saved[];
  older: number;
}

export const fetchSaved = (skip = 0) => call<SavedPage>(`games?skip=${skip}`);

/** Offers the latest game if it is unfinished, as the list of them all may be out of sight. */
export function resume({ games: [latest] }: SavedPage): Child {
  if (!latest || latest.result || latest.fault) return undefined;
  const about = `${latest.game}: ${latest.players.join(" against ")}`;
  return h(
    "p.resume",
    { "data-game": latest.id },
    h("a.button", { href: `#/game/${latest.id}` }, "Go on with your last game"),
    h("span.faint", {}, about),
  );
}

async function openRecord(file: File): Promise<void> {
  try {
    if (file.size > 64 << 20) throw new Error("a record may have at most 64 MiB");
    location.hash = `#/record/${(await call<{ id: string }>("records", file)).id}`;
  } catch (error) {
    report(`${file.name}: ${reasonOf(error)}`);
  }
}

async function discard(id: string): Promise<void> {
  if (!confirm("Delete this saved game?")) return;
  await call(`games/${id}`, undefined, "DELETE");
  for (const element of document.querySelectorAll(`[data-game="${id}"]`)) element.remove();
}

/** Fills in a row's picture, armies, turn and score, once it has come into view. */
function glance(id: string, picture: HTMLElement, armies: HTMLElement, score: HTMLElement, over: boolean): void {
  const watcher = new IntersectionObserver(async (seen) => {
    if (!seen.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    // A game that cannot be drawn says why when it is opened.
    const { scene, view, cells } = (await call<Frame>(`games/${id}/glance`).catch(() => undefined)) ?? {};
    fill(picture, scene ? thumbnail(scene) : view !== undefined && drawView(view, cells && { ...cells, columns: [] }));
    if (!scene) return;
    fill(armies, scene.sides.map(({ name, army }) => `${name}: ${army}`).join(" · "));
    const decided = over && !scene.standing?.left;
    fill(score, decided ? heading(scene.standing?.why ?? "") : [scene.clock, lead(scene)].filter(Boolean).join(" · "));
  });
  watcher.observe(picture);
}

function row({ id, game, players, changed, result, tabletop, fault }: Saved): HTMLElement {
  const winner = result?.scores.indexOf(1) ?? -1;
  const [picture, armies, score] = [h("td.glance"), h("small"), h("small")];
  if (!fault) glance(id, picture, armies, score, result !== undefined);
  return h(
    "tr",
    { "data-game": id },
    picture,
    h("th", {}, fault ?? game, " ", tabletop && h("b.badge", {}, "Tabletop"), armies),
    h("td", {}, !fault && players.join(" against ")),
    h("td", {}, !fault && (!result ? "In play" : winner < 0 ? "Drawn" : `${players[winner]} won`), score),
    h("td", {}, new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })),
    h(
      "td.end",
      {},
      result && [h("a.button", { href: `#/review/game-${id}` }, "Review"), " "],
      !fault && h("a.button", { href: `#/game/${id}` }, result ? "Open" : "Go on"),
      h("button.plain", { onclick: () => discard(id).catch(report) }, "Delete"),
    ),
  );
}

export function savedGames(first: SavedPage): HTMLElement {
  const table = h("table.list.stacked");
  const add = ({ games, older }: SavedPage) => {
    table.append(...games.map(row));
    [more.hidden, more.disabled, more.textContent] = [older === 0, false, `Older games (${older})`];
  };
  const fetchMore = () => {
    more.disabled = true;
    fetchSaved(table.children.length).then(add, report);
  };
  const more = h("button.older", { onclick: fetchMore });
  add(first);
  return h(
    "section.saved",
    {},
    h("div.heading", {}, h("h2", {}, "Saved games"), chooser("Open a record…", ".json", openRecord)),
    first.games.length > 0
      ? [table, more]
      : h("p.faint", {}, "Every game is saved as it goes, and will be listed here."),
  );
}
