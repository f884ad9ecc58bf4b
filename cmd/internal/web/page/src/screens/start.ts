// The start page, and its form for a new game.

import { call, type Frame, reasonOf, report } from "../api";
import { type Child, fill, h, select } from "../dom";
import { percent, signed } from "../figures";
import { cost } from "../game/cards";
import { drawView } from "../game/plain";
import { fetchLibrary, type Library, latestOf } from "../library";
import { openRules } from "../rulebook";
import type { Scene } from "../scene";
import { optionsOf, type Source, sourceChooser, sourcesOf } from "../sources";
import { Board } from "../table/board";
import { drawCourse, fetchCourse, welcome } from "./course";
import { fetchSite, field, framed, type Offer, type Opponent } from "./frame";
import { fetchSaved, resume, savedGames } from "./saved";

export const startScreen = (name: string): Promise<HTMLElement> => start(name);

/** The start page, set for a real table and the layout that was last kept. */
export const tabletopScreen = (name: string): Promise<HTMLElement> => start(name, "table");

/** The start page, with the army that was last kept as Blue's. */
export const fieldScreen = (name: string): Promise<HTMLElement> => start(name, "army");

/** What the player has just made, and comes to play with. */
type Brought = "table" | "army";

/** What the server says of the one game that is shown. */
interface Lobby {
  opponents: Opponent[];
  scenario: string;
  newcomer: boolean;
}

async function start(name: string, brought?: Brought): Promise<HTMLElement> {
  const [site, saved] = await Promise.all([fetchSite(), fetchSaved()]);
  const wanted = name || localStorage.getItem("game");
  const offer = site.games.find((game) => game.name === wanted) ?? (site.games[0] as Offer);
  localStorage.setItem("game", offer.name);
  const [lobby, library, course] = await Promise.all([
    call<Lobby>(`lobby/${offer.name}`),
    fetchLibrary(offer.name),
    fetchCourse(offer.name),
  ]);
  const link = (game: Offer) =>
    h(
      "a",
      { href: `#/new/${game.name}`, "aria-current": game === offer ? "page" : undefined },
      h("strong", {}, game.title),
      h("small", {}, game.summary),
    );
  return framed(
    site,
    "Play",
    !brought && [lobby.newcomer && welcome(offer), resume(saved)],
    h(
      "div.start",
      {},
      h("nav.games", { "aria-label": "Games" }, site.games.map(link)),
      new GameForm(offer, lobby, library, brought).element,
    ),
    drawCourse(offer, course),
    savedGames(saved),
  );
}

const person = "person";
const modes = (sides: string[]): [string, string][] => [
  ["0", `${sides[0]}, against the AI`],
  ["1", `${sides[1]}, against the AI`],
  ["both", "Both: two people at this screen"],
  ["none", "Neither: watch two agents"],
];
const places: [string, string][] = [
  ["", "On this screen"],
  ["tabletop", "On a real table, with real dice"],
];

/** Says what an opponent's rating comes to in games against the script, whose rating is zero. */
function strengthOf({ elo, timed }: Opponent): string {
  if (!elo || timed) return "";
  return `It wins about ${percent(1 / (1 + 10 ** (-elo / 400)))} of its games against Script (rated ${signed(elo)}).`;
}

const budgets = [0.5, 1, 3, 10, 30].map((seconds): [string, string] => [String(seconds), `${seconds} s a turn`]);

/** Compares the armies' points, in a game that starts with its units bought. */
function strengths({ sides, cards = [] }: Scene): Child {
  const points = sides.map((_, seat) => cost(cards.filter((card) => card.seat === seat)));
  return (
    !points.includes(0) && h("p", {}, sides.map(({ name }, seat) => `${name} has ${points[seat]} points.`).join(" "))
  );
}

interface Look {
  frame: Frame;
  warnings?: string[];
}

/** The form for a new game, beside a picture of its table. */
class GameForm {
  private readonly form = h("div.form");
  private readonly picture = h("div.picture");
  private readonly remarks = h("div.remarks", { role: "status" });
  private readonly board = new Board();
  readonly element = h("section.game-form", {}, h("div", {}, this.picture, this.remarks), this.form);

  private readonly opponents: Opponent[];
  /** Each side's colour, with its role once the table has been seen. */
  private sides = ["Blue", "Red"];
  /** The seat whose army the player has left to the page to choose, if any. */
  private open?: number;
  private readonly scenarios: Source[];
  private readonly armies: Source[];
  private scenario: Source;
  private readonly chosenArmies: (Source | undefined)[] = [undefined, undefined];
  private readonly agents: string[];
  private mode = "0";
  private tabletop: boolean;
  private seconds = localStorage.getItem("seconds") ?? "3";
  private looks = 0;
  /** Set until a scenario has been found that takes the army that was brought. */
  private anyScenario: boolean;

  constructor(
    private readonly offer: Offer,
    { opponents, scenario }: Lobby,
    library: Library,
    brought?: Brought,
  ) {
    this.opponents = opponents;
    this.tabletop = brought === "table";
    this.scenarios = sourcesOf("scenarios", offer, library);
    this.scenario = ((this.tabletop && latestOf(this.scenarios)) ||
      this.scenarios.find(({ name }) => name === scenario) ||
      this.scenarios[0]) as Source;
    this.armies = sourcesOf("armies", offer, library);
    this.anyScenario = brought === "army";
    if (brought === "army") this.field(0, latestOf(this.armies));
    // One that was named on the command line comes first, and before the last one played.
    const last =
      opponents[0]?.id === "matched" ? opponents.find(({ id }) => id === localStorage.getItem("opponent")) : undefined;
    this.agents = [0, 1].map(() => (last ?? opponents[0])?.id ?? "");
    this.update();
  }

  private get seats(): string[] {
    return this.agents.map((agent, seat) => (this.mode === "both" || this.mode === String(seat) ? person : agent));
  }

  private get request(): object {
    const armies = this.chosenArmies.includes(undefined) ? [] : this.chosenArmies;
    return {
      scenario: this.scenario,
      armies,
      seats: this.seats,
      seconds: Number(this.seconds),
      tabletop: this.tabletop,
    };
  }

  /** Returns a handler that makes a change, and then draws the form and the table again. */
  private changing<T>(change: (value: T) => unknown): (value: T) => void {
    return (value) => {
      change(value);
      this.update();
    };
  }

  /** Returns a list of built-in names and files, with a button to add a file. */
  private sources(
    name: string,
    list: Source[],
    chosen: Source | undefined,
    choose: (source?: Source) => void,
    none?: string,
  ): Child {
    const options = optionsOf(list);
    if (none) options.unshift(["-1", none]);
    const pick = this.changing((i: string | number) => choose(list[Number(i)]));
    return [
      select(name, options, String(chosen ? list.indexOf(chosen) : -1), pick),
      sourceChooser("File…", (file) => pick(list.push(file) - 1)),
    ];
  }

  /** Returns a labelled list, whose choice redraws the form. */
  private choice(
    label: string,
    options: [string, string][],
    value: string,
    change: (value: string) => unknown,
    about?: string,
  ): Child {
    return field(label, select(label, options, value, this.changing(change)), about && h("small", {}, about));
  }

  /** Armies replace the scenario's as a pair. */
  private field(seat: number, army?: Source): void {
    this.open = army && (this.chosenArmies[1 - seat] === undefined || this.open === 1 - seat) ? 1 - seat : undefined;
    this.chosenArmies[seat] = army;
    this.chosenArmies[1 - seat] =
      army && (this.chosenArmies[1 - seat] ?? this.armies.find((other) => other !== army) ?? army);
  }

  private opponent(seat: number): Child {
    const options = this.opponents.map((one): [string, string] => [one.id, one.name]);
    const label = this.mode === "none" ? `${seat ? "Red" : "Blue"} agent` : "Opponent";
    const chosen = this.opponents.find(({ id }) => id === this.agents[seat]);
    const about = chosen && [chosen.about, strengthOf(chosen)].join(" ");
    const change = (id: string) => this.agents.fill(id, ...(this.mode === "none" ? [seat, seat + 1] : []));
    return this.choice(label, options, this.agents[seat] ?? "", change, about);
  }

  private update(): void {
    this.drawForm();
    void this.look();
  }

  private drawForm(): void {
    const { offer } = this;
    const focused = document.activeElement?.getAttribute("name");
    const timed = this.opponents.some(({ id, timed }) => timed && this.seats.includes(id));
    const army = (label: string, seat: number) =>
      field(
        label,
        this.sources(
          label,
          this.armies,
          this.chosenArmies[seat],
          (army) => this.field(seat, army),
          "As the scenario says",
        ),
      );
    const setScenario = (scenario?: Source) => Object.assign(this, { scenario });
    fill(
      this.form,
      h("h1", {}, offer.title),
      field("Scenario", this.sources("Scenario", this.scenarios, this.scenario, setScenario)),
      offer.armies.length > 0 && ["Blue army", "Red army"].map(army),
      this.choice("You play", modes(this.sides), this.mode, (mode) => Object.assign(this, { mode })),
      this.choice("Where", places, this.tabletop ? "tabletop" : "", (place) =>
        Object.assign(this, { tabletop: place !== "" }),
      ),
      this.seats.map((id, seat) => id !== person && this.opponent(seat)),
      timed && this.choice("Thinking time", budgets, this.seconds, (seconds) => Object.assign(this, { seconds })),
      h(
        "div.orders",
        {},
        h(
          "button.primary.begin",
          { onclick: (event: MouseEvent) => event.detail < 2 && this.begin() },
          "Start the game",
        ),
        h("button", { onclick: () => openRules(offer.name) }, "Rules"),
        offer.armies.length > 0 && h("a.button", { href: `#/army/${offer.name}` }, "Build an army"),
        offer.armies.length > 0 && h("a.button", { href: `#/layout/${offer.name}` }, "Lay out a table"),
      ),
    );
    this.form.querySelector<HTMLElement>(`[name="${focused}"]`)?.focus();
  }

  /** Looks at the table. If the army that the page chose is refused or a poor match, it takes the first that is not. */
  private async lookOrMend(look: number): Promise<Look> {
    const seat = this.open;
    if (seat === undefined) return call<Look>("look", this.request);
    const scenarios = this.anyScenario ? this.scenarios.filter(({ text }) => !text) : [];
    this.anyScenario = false;
    for (const scenario of [this.scenario, ...scenarios]) {
      let best: { army: Source; seen: Look } | undefined;
      for (const army of new Set([this.chosenArmies[seat] as Source, ...this.armies])) {
        const armies = this.chosenArmies.with(seat, army);
        const seen = await call<Look>("look", { scenario, armies }).catch(() => undefined);
        if (seen && (!best || !seen.warnings?.length)) best = { army, seen };
        if (look !== this.looks || (seen && !seen.warnings?.length)) break;
      }
      if (best && look === this.looks) {
        const changed = best.army !== this.chosenArmies[seat] || scenario !== this.scenario;
        [this.chosenArmies[seat], this.scenario] = [best.army, scenario];
        if (changed) this.drawForm();
      }
      if (best) return best.seen;
    }
    return call<Look>("look", this.request);
  }

  private async look(): Promise<void> {
    const look = ++this.looks;
    this.remarks.ariaBusy = "true";
    try {
      const { frame, warnings } = await this.lookOrMend(look);
      if (look !== this.looks) return;
      const sides = frame.scene?.sides.map(({ name, role }) => (role ? `${name}, the ${role}` : name)) ?? this.sides;
      if (String(sides) !== String(this.sides)) {
        this.sides = sides;
        this.drawForm();
      }
      fill(this.picture, frame.scene ? this.board.element : h("div.plain-view", {}, drawView(frame.view, frame.cells)));
      if (frame.scene) this.board.show(frame.scene);
      const note =
        frame.scene &&
        h("p.faint", {}, "Where the scenario leaves the terrain or the armies to chance, each game draws its own.");
      fill(
        this.remarks,
        this.chosenArmies[0] && frame.scene && strengths(frame.scene),
        note,
        (warnings ?? []).map((warning) => h("p.refusal", {}, warning)),
      );
    } catch (error) {
      if (look === this.looks) fill(this.remarks, h("p.refusal", {}, reasonOf(error)));
    } finally {
      if (look === this.looks) this.remarks.ariaBusy = "false";
    }
  }

  private async begin(): Promise<void> {
    try {
      const { id } = await call<{ id: string }>("games", this.request);
      localStorage.setItem("opponent", this.agents[0] ?? "");
      localStorage.setItem("seconds", this.seconds);
      location.hash = `#/game/${id}`;
    } catch (error) {
      report(error);
    }
  }
}
