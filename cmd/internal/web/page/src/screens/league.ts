// A league, kept up to date while it runs.

import { call, report } from "../api";
import { type Child, fill, h, select } from "../dom";
import { signed } from "../figures";
import type { Point } from "../scene";
import { type Bound, chart } from "./chart";
import { fetchSite, framed } from "./frame";
import { keepFresh } from "./refresh";

interface Rated {
  name: string;
  elo: number;
  error: number;
  bound?: Bound;
}

/** A row of the standings. Its cells are as “league table” prints them. */
interface Standing extends Rated {
  spec?: string;
  games: number;
  cells: string[];
}

interface Table {
  pool: string;
  about: string;
  games: number;
  anchor: string;
  notes: string[] | null;
  columns: { name: string; words: boolean }[];
  rows: Standing[];
  /** How each of the first rows did against each of them. */
  cross: ({ games: number; score: number; text: string } | null)[][];
  /** Set if the pool is small enough for its ratings over time. */
  charted: boolean;
}

interface LeagueView {
  pools: { name: string; about: string; games: number }[];
  table?: Table;
  latest?: { id: number; players: [string, string]; score: number; reason: string; recorded: boolean }[];
  /** The levels at the ratings that they ship with, and the people who have scored against them. */
  levels?: (Rated & { scored?: string })[];
}

type History = { games: number; elo: Record<string, number> }[];

const gamesListed = 20;

export async function leagueScreen(pool: string, signal: AbortSignal): Promise<HTMLElement> {
  const [top, body] = [h("div.heading", {}, h("h1", {}, "League")), h("div.league")];
  const overTime = h("div", {}, h("figure.chart", {}, h("p.faint", {}, "Fitting the ratings over time…")));
  let [known, skip, names] = [-1, 0, ""];
  const refresh = async () => {
    const view = await call<LeagueView>(
      `league?${new URLSearchParams({ pool, known: String(known), skip: String(skip) })}`,
    );
    const { table, pools } = view;
    if (pools.length === 0)
      fill(
        body,
        h(
          "p.faint",
          {},
          "No games are rated yet. Finish a game against the AI, or start one with “sandtable league run”.",
        ),
      );
    if (!table) return;
    [pool, known] = [table.pool, table.games];
    const options = pools.map(({ name }): [string, string] => [name, name]);
    if (names !== String(options))
      fill(
        top,
        h("h1", {}, "League"),
        select("Pool", options, pool, (name) => location.assign(`#/league/${encodeURIComponent(name)}`)),
      );
    names = String(options);
    const zero = table.anchor === "mean" ? "the mean" : table.anchor;
    const turn = (by: number) => {
      [known, skip] = [-1, skip + by * gamesListed];
      refresh().catch(report);
    };
    fill(
      body,
      amongTheLevels(view),
      h("p.faint", {}, `${table.games} ${table.games === 1 ? "game" : "games"} · ${table.about} · ${zero} is at zero`),
      standings(table),
      (table.notes ?? []).map((note) => h("p.faint", {}, note)),
      h("div.pair", {}, table.charted && overTime, crossTable(table)),
      latest(view, skip, turn),
    );
    // It reads every game, so the rest does not wait for it.
    if (table.charted) history(table).then((figure) => fill(overTime, figure), report);
  };
  const [site] = await Promise.all([fetchSite(), refresh()]);
  void keepFresh(refresh, signal);
  return framed(site, "League", top, body);
}

type Range = [low: number, span: number];

/** Returns the ends of a rating's interval. One that is only a bound lies to one side. */
function intervalOf({ elo, error, bound }: Rated): [number, number] {
  return [bound === "lower" ? elo : elo - error, bound === "upper" ? elo : elo + error];
}

function rangeOf(all: Rated[]): Range {
  const ends = all.flatMap(intervalOf);
  return [Math.min(...ends), Math.max(...ends) - Math.min(...ends) || 1];
}

/** Returns a cell with a bar for a rating's interval, within a range. */
function intervalCell(rated: Rated, [low, span]: Range): HTMLElement {
  const [bar, [from, to]] = [h("i"), intervalOf(rated)];
  Object.assign(bar.style, { left: `${(100 * (from - low)) / span}%`, width: `${(100 * (to - from)) / span}%` });
  return h("td.interval", {}, bar);
}

function ratingCells({ elo, error, bound }: Rated): Child {
  const sign = bound ? { lower: "> ", upper: "< ", loose: "~ " }[bound] : "";
  return [sign + signed(elo), !error || bound ? "" : `± ${Math.ceil(error)}`].map((text) => h("td.number", {}, text));
}

function amongTheLevels({ levels }: LeagueView): Child {
  if (!levels) return undefined;
  const range = rangeOf(levels);
  const rows = levels.map((row) =>
    h(
      row.scored ? "tr.person" : "tr",
      {},
      h("th", {}, row.name, " ", h("small", {}, row.scored)),
      ratingCells(row),
      intervalCell(row, range),
    ),
  );
  return [
    h("h2", {}, "Among the levels"),
    h(
      "p.faint",
      {},
      "The levels have the ratings that they ship with, from the default scenario. Strongest counts as the highest.",
    ),
    h("table.list.levels", {}, rows),
    h("h2", {}, "By this pool's games alone"),
  ];
}

function standings({ columns, rows }: Table): HTMLElement {
  const range = rangeOf(rows.filter(({ games }) => games > 0));
  const row = (entrant: Standing) => {
    const [place, name, ...cells] = entrant.cells;
    return h(
      "tr",
      {},
      h("td", {}, place),
      h("th", { title: entrant.spec }, name),
      cells.map((cell, i) => h(columns[i + 2]?.words ? "td.remark" : "td.number", {}, cell)),
      entrant.games > 0 ? intervalCell(entrant, range) : h("td"),
    );
  };
  const names = columns.map(({ name, words }, i) => h(words || i === 0 ? "th" : "th.number", {}, name));
  const head = h("thead", {}, h("tr", {}, names, h("th")));
  return h(
    "div.scrolling",
    { tabindex: 0, role: "region", "aria-label": "Standings" },
    h("table.list.standings", {}, head, h("tbody", {}, rows.map(row))),
  );
}

async function history({ pool, rows, cross }: Table): Promise<HTMLElement> {
  const moments = await call<History>(`league/history?${new URLSearchParams({ pool })}`);
  const series = rows.slice(0, cross.length).map(({ name }) => ({
    name,
    points: moments
      .filter(({ elo }) => Object.hasOwn(elo, name))
      .map(({ games, elo }): Point => [games, elo[name] ?? 0]),
  }));
  return chart("Ratings over time", "Games", series);
}

/** Green for a score above a half and red for one below, and the stronger the further from it. */
const tint = (score: number): string =>
  `rgb(${score > 0.5 ? "90 170 110" : "215 95 75"} / ${1.05 * Math.abs(score - 0.5)})`;

function crossTable({ rows, cross }: Table): HTMLElement {
  const line = (meetings: Table["cross"][number], i: number) => {
    const cells = meetings.map((met, j) => {
      const cell = h(
        "td",
        { title: met ? `${rows[i]?.name} against ${rows[j]?.name}: ${met.games} games` : undefined },
        met?.text,
      );
      if (met) cell.style.background = tint(met.score);
      return cell;
    });
    return h("tr", {}, h("th", {}, `${i + 1}. ${rows[i]?.name}`), cells);
  };
  const head = h(
    "tr",
    {},
    h("td"),
    cross.map((_, i) => h("td.faint", {}, i + 1)),
  );
  return h(
    "figure.chart",
    {},
    h("figcaption", {}, "Each row's score against each column"),
    h("table.cross", {}, head, cross.map(line)),
  );
}

function latest({ latest = [], table }: LeagueView, skip: number, turn: (by: number) => void): Child {
  const rows = latest.map(({ id, players, score, reason, recorded }) =>
    h(
      "tr",
      {},
      h("td.faint", {}, id),
      h("th", {}, players.join(" against ")),
      h("td", {}, ["0–1", "½–½", "1–0"][2 * score]),
      h("td", {}, reason),
      h("td.end", {}, recorded && h("a.button", { href: `#/record/league-${id}` }, "Replay")),
    ),
  );
  const newer = h("button", { disabled: skip === 0, onclick: () => turn(-1) }, "Newer");
  const older = h("button", { disabled: skip + gamesListed >= (table?.games ?? 0), onclick: () => turn(1) }, "Older");
  return [
    h("div.heading", {}, h("h2", {}, "Games"), h("div.orders", {}, newer, older)),
    h("table.list.stacked.played", {}, rows),
  ];
}
