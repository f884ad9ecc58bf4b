// A league and a training run, each kept up to date while it runs.

import { call, report } from "../api";
import { type Child, fill, h, heading, select, wait } from "../dom";
import { percent, signed } from "../figures";
import type { Point } from "../scene";
import { chart } from "./chart";
import { fetchSite, framed } from "./frame";

interface Rated {
  name: string;
  elo: number | null;
  error: number | null;
  bound?: "lower" | "upper" | "loose";
}

interface Standing extends Rated {
  spec?: string;
  status?: string;
  group: number;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  score: number;
  superiority?: number;
  opponents: { name: string; games: number; score: number }[];
}

interface LeagueView {
  pools: { name: string; about: string; games: number }[];
  table?: { pool: string; about: string; games: number; anchor: string; entrants: Standing[]; notes: string[] | null };
  history?: { games: number; elo: Record<string, number> }[];
  latest?: { id: number; players: [string, string]; score: number; reason: string; recorded: boolean }[];
  /** The levels at the ratings that they ship with, and the people who have scored against them. */
  levels?: (Rated & { scored?: string })[];
}

const [gamesListed, maxCompared] = [20, 16];

/** Refreshes a screen until it is left, resting for far longer than the server works. */
async function keepFresh(refresh: () => Promise<void>, signal: AbortSignal): Promise<void> {
  for (let took = 0; ; ) {
    await wait(Math.max(1500, 10 * took));
    if (signal.aborted) return;
    const start = performance.now();
    if (!document.hidden) await refresh().catch(report);
    took = performance.now() - start;
  }
}

export async function leagueScreen(pool: string, signal: AbortSignal): Promise<HTMLElement> {
  const [top, body] = [h("div.heading", {}, h("h1", {}, "League")), h("div.league")];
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
      standings(table.entrants),
      (table.notes ?? []).map((note) => h("p.faint", {}, note)),
      h("div.pair", {}, history(view), crossTable(table.entrants)),
      latest(view, skip, turn),
    );
  };
  const [site] = await Promise.all([fetchSite(), refresh()]);
  void keepFresh(refresh, signal);
  return framed(site, "League", top, body);
}

type Range = [low: number, span: number];

/** Returns the ends of a rating's interval. One that is only a bound lies to one side. */
function intervalOf({ elo, error, bound }: Rated): [number, number] {
  const [middle, half] = [elo ?? 0, error ?? 0];
  return [bound === "lower" ? middle : middle - half, bound === "upper" ? middle : middle + half];
}

function rangeOf(all: Rated[]): Range {
  const ends = all.flatMap(intervalOf);
  return [Math.min(...ends), Math.max(...ends) - Math.min(...ends) || 1];
}

/** Returns the cells of a rating and its error, and a bar for its interval within a range. */
function ratingCells(rated: Rated, [low, span]: Range): { figures: Child; interval: Child } {
  const { elo, error, bound } = rated;
  const [bar, [from, to]] = [h("i"), intervalOf(rated)];
  Object.assign(bar.style, { left: `${(100 * (from - low)) / span}%`, width: `${(100 * (to - from)) / span}%` });
  const figures = [
    elo === null ? "" : `${bound ? { lower: "> ", upper: "< ", loose: "~ " }[bound] : ""}${signed(elo)}`,
    !error || bound ? "" : `± ${Math.ceil(error)}`,
  ];
  return {
    figures: figures.map((text) => h("td.number", {}, text)),
    interval: h("td.interval", {}, elo !== null && bar),
  };
}

function amongTheLevels({ levels }: LeagueView): Child {
  if (!levels) return undefined;
  const range = rangeOf(levels);
  const rows = levels.map((row) => {
    const { figures, interval } = ratingCells(row, range);
    return h(
      row.scored ? "tr.person" : "tr",
      {},
      h("th", {}, row.name, " ", h("small", {}, row.scored)),
      figures,
      interval,
    );
  });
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

function standings(entrants: Standing[]): HTMLElement {
  const range = rangeOf(entrants);
  const row = (entrant: Standing, place: number) => {
    const { name, spec, status, games, wins, draws, losses, score, superiority } = entrant;
    const { figures, interval } = ratingCells(entrant, range);
    const cells = [
      games,
      `${wins}–${draws}–${losses}`,
      games > 0 ? percent(score) : "",
      superiority === undefined ? "" : percent(superiority),
    ];
    return h(
      "tr",
      {},
      h("td", {}, place + 1),
      h("th", { title: spec }, name, " ", h("small", {}, status)),
      figures,
      cells.map((cell) => h("td.number", {}, cell)),
      interval,
    );
  };
  const head = h(
    "tr",
    {},
    h("th"),
    h("th", {}, "Entrant"),
    ["Elo", "95%", "Games", "W–D–L", "Score", "Over next"].map((name) => h("th.number", {}, name)),
    h("th"),
  );
  return h("div.scrolling", {}, h("table.list.standings", {}, h("thead", {}, head), h("tbody", {}, entrants.map(row))));
}

function history({ table, history = [] }: LeagueView): HTMLElement {
  const series = (table?.entrants ?? []).slice(0, maxCompared).map(({ name }) => ({
    name,
    points: history
      .filter(({ elo }) => Object.hasOwn(elo, name))
      .map(({ games, elo }): Point => [games, elo[name] ?? 0]),
  }));
  return chart("Ratings over time", "Games", series);
}

function crossTable(all: Standing[]): HTMLElement {
  const entrants = all.filter(({ games }) => games > 0).slice(0, maxCompared);
  const cell = (row: Standing, column: Standing) => {
    const met = row.opponents.find(({ name }) => name === column.name);
    const td = h(
      "td",
      { title: met && `${row.name} against ${column.name}: ${met.games} games` },
      met && percent(met.score),
    );
    if (met)
      td.style.background = `rgb(${met.score > 0.5 ? "90 170 110" : "215 95 75"} / ${1.2 * Math.abs(met.score - 0.5)})`;
    return td;
  };
  const rows = entrants.map((row, i) =>
    h(
      "tr",
      {},
      h("th", {}, `${i + 1}. ${row.name}`),
      entrants.map((column) => cell(row, column)),
    ),
  );
  const head = h(
    "tr",
    {},
    h("td"),
    entrants.map((_, i) => h("td.faint", {}, i + 1)),
  );
  return h(
    "figure.chart",
    {},
    h("figcaption", {}, "Each row's score against each column"),
    h("table.cross", {}, head, rows),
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

type Metrics = Record<string, Record<string, number>[] | undefined>;

/** The figures in every line of a run's log, which are no curves. */
const counts = ["version", "games", "samples", "seconds"];

export async function trainingScreen(_: string, signal: AbortSignal): Promise<HTMLElement> {
  const body = h("div.pair");
  const refresh = async () => {
    const { rating = [], learning = [] } = await call<Metrics>("training");
    const curve = (lines: typeof rating, name: string) => ({
      name,
      points: lines.map((line): Point => [line.games ?? 0, line[name] ?? 0]),
    });
    const names = Object.keys(learning.at(-1) ?? {}).filter(
      (name) => !counts.includes(name) && typeof learning.at(-1)?.[name] === "number",
    );
    const elo = { ...curve(rating, "elo"), errors: rating.map((line) => line.elo_error ?? 0) };
    fill(
      body,
      chart("Elo of each snapshot, with 95% intervals", "Training games", [elo]),
      names.map((name) =>
        chart(name === "kl" ? "KL divergence" : heading(name), "Training games", [curve(learning, name)]),
      ),
    );
  };
  const [site] = await Promise.all([fetchSite(), refresh()]);
  void keepFresh(refresh, signal);
  return framed(site, "Training", h("h1", {}, "Training"), body);
}
