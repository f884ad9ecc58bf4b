import { call, type Frame, type Line, report } from "../api";
import { arrange, type Child, download, fill, h, select } from "../dom";
import { openRules } from "../rulebook";
import { type Seat, sideClass } from "../scene";
import { Board } from "../table/board";
import { controls } from "../table/controls";
import { keyHelp } from "../table/keyboard";
import { Pointer, type PointerHandler } from "../table/pointer";
import { explainWords } from "../words";
import { drawCard, drawForces, figures } from "./cards";
import { drawLine } from "./log";
import { drawView } from "./plain";
import { drawStanding, sideName } from "./standing";

const paces: [string, string][] = [
  ["1800", "Slow pace"],
  ["900", "Normal pace"],
  ["300", "Fast pace"],
  ["0", "No pauses"],
];

const pace = () => localStorage.getItem("pace") ?? "900";

/** How long a step stays on the table, in milliseconds. Dice take longer to read. */
export function linger(lines: Line[]): number {
  return Number(pace()) * (lines.some((line) => line.rolls) ? 2 : 1);
}

const latestSteps = 20;

type Tab = "Orders" | "Review" | "Forces" | "Log" | "Options" | "Game";

/** What a game and a record have in common: the header, the table, the side panel and the bar below. */
export class Stage {
  readonly board = new Board();
  readonly pointer: Pointer;
  readonly bar = h("footer.bar");
  readonly log = h("ol.log");
  readonly arena = h("main.arena");
  /** Holds what floats over the table or, on a phone, lies below it. */
  readonly dock = h("div.dock");
  readonly standing = h("div.standing");
  /** Follows the score in the line above the table. */
  afterStanding: Child;
  readonly tools = h("div.tools");
  readonly element: HTMLElement;
  readonly panes: Record<Tab, HTMLElement> = {
    Orders: h("div.pane"),
    Review: h("div.pane"),
    Forces: h("div.pane"),
    Log: h("div.pane.latest-last", { tabindex: 0, role: "region", "aria-label": "Log" }, this.log),
    Options: h("div.pane"),
    Game: h("div.pane"),
  };
  /** Holds the coach's advice, which takes the place of the selected card. */
  readonly advice = h("div.advice");
  selected = "";

  private readonly title = h("span.title");
  private readonly score = h("div.score");
  private readonly card = h("div");
  private readonly badge = h("b.badge", { hidden: true, title: "Played on a real table, and not rated" }, "Tabletop");
  private readonly tabs = h("nav.tabs", { "aria-label": "Panel" });
  private readonly plain = h("div.plain-view");
  private readonly news = h("ol.news", { "aria-live": "polite" });
  private readonly controls: HTMLElement;
  private frame?: Frame;
  /** The tab that the player chose. Until then it follows the game. */
  private tab?: Tab;

  constructor(
    handler: PointerHandler,
    private readonly choose: (card: string) => void,
    private readonly recordPath: string,
  ) {
    this.pointer = new Pointer(this.board, handler);
    this.controls = controls(this.board, this.pointer);
    const speed = select("Pace", paces, pace(), (value) => localStorage.setItem("pace", value));
    const rules = h("button", { onclick: () => this.frame && openRules(this.frame.rules) }, "Rules");
    this.element = h(
      "div.stage",
      {},
      h(
        "header.top",
        {},
        h("a.brand", { href: "#/", title: "All games" }, "Sandtable"),
        this.title,
        this.badge,
        this.score,
        h("div.tools", {}, this.tools, speed, rules),
      ),
      this.standing,
      this.arena,
      this.dock,
      this.bar,
      h("aside.panel", {}, h("div.selection", {}, this.advice, this.card), this.tabs, Object.values(this.panes)),
    );
    this.dock.append(this.news);
    explainWords(this.element, () => this.frame?.rules ?? "");
  }

  show(frame: Frame): void {
    if (!this.frame)
      this.arena.prepend(
        ...(frame.scene ? [this.board.element, this.controls, h("p.keys", {}, keyHelp)] : [this.plain]),
      );
    this.frame = frame;
    this.element.classList.toggle("plain-game", !frame.scene);
    this.title.textContent = frame.game;
    document.title = `${this.title.textContent} · Sandtable`;
    fill(this.score, this.side(frame, 0), h("span.clock", {}, frame.scene?.clock ?? "against"), this.side(frame, 1));
    this.badge.hidden = !frame.tabletop;
    this.board.compass = true;
    arrange(this.standing, drawStanding(frame), frame.scene?.standing && this.afterStanding);
    if (frame.scene) this.board.show(frame.scene);
    else fill(this.plain, drawView(frame.view, frame.cells));
    this.extendLog(frame);
    this.describe(frame);
    this.select(this.selected);
    this.openTab();
    if (frame.log.length > 0 && !this.panes.Log.hidden) this.panes.Log.scrollTop = 0;
  }

  /** A game in play shows its latest steps, and the rest on request. */
  private extendLog({ log, whole, token }: Frame): void {
    const earlier = whole && token ? log.slice(0, -latestSteps) : [];
    const unfold = () => more.replaceWith(...earlier.map(drawLine));
    const more: HTMLElement = h("li.step", {}, h("button.plain", { onclick: unfold }, "Show the earlier steps"));
    if (whole) fill(this.log, earlier.length > 0 && more);
    this.log.append(...log.slice(earlier.length).map(drawLine));
  }

  private side(frame: Frame, seat: Seat): Child {
    const side = frame.scene?.sides[seat];
    const name = h(
      "div",
      {},
      h("strong.emblem", {}, sideName(frame, seat), side?.role && h("span.role", {}, ` ${side.role}`)),
      h("small", {}, frame.players[seat]),
    );
    return h(
      `div.side.${sideClass(seat)}.${frame.seat === seat ? "deciding" : ""}`,
      { title: side?.army },
      name,
      figures(side?.figures),
    );
  }

  /** Shows the latest steps for a while, with their dice: as many as fit a corner of the table where nothing stands. */
  announce(lines: Line[]): void {
    const { news, board } = this;
    fill(news, lines.slice(-3).map(drawLine));
    if (!board.scene || lines.length === 0) return;
    const free = () => board.freeCorner([news.offsetWidth, news.offsetHeight]);
    while (!free() && news.children.length > 1) news.firstElementChild?.remove();
    const corner = free();
    news.classList.toggle("crowded", !corner);
    news.style.setProperty("--place", corner ? `${corner[0] + board.element.offsetLeft}px ${corner[1]}px` : "0 0");
  }

  select(id: string): void {
    const { scene, rules = "", viewer = -1 } = this.frame ?? {};
    const card = scene?.cards?.find((card) => card.id === id);
    this.selected = card?.id ?? "";
    fill(this.card, card && drawCard(card, rules));
    fill(this.panes.Forces, scene && drawForces(scene, viewer, id, this.choose));
    this.board.highlight(this.selected, scene?.decision?.ready);
  }

  openTab(chosen = this.tab): void {
    this.tab = chosen;
    const scene = this.frame?.scene;
    const { token, table } = this.frame ?? {};
    const open = chosen ?? (table ? "Orders" : scene?.turn === 0 && token ? "Forces" : "Log");
    const wanted = { Orders: table, Review: !token, Forces: scene, Log: true, Options: token, Game: true };
    const offered = (Object.keys(this.panes) as Tab[]).filter((tab) => wanted[tab]);
    const button = (tab: Tab) =>
      h("button", { "data-tab": tab, "aria-pressed": String(tab === open), onclick: () => this.openTab(tab) }, tab);
    fill(this.tabs, offered.map(button));
    for (const [tab, pane] of Object.entries(this.panes)) {
      pane.hidden = tab !== open;
    }
  }

  /** Fills the tab that says how to check the dice. */
  private describe(frame: Frame): void {
    const secret = "Kept secret until the game is over.";
    fill(
      this.panes.Game,
      frame.commitment
        ? [
            h("h4", {}, "Dice that you can check"),
            h(
              "p",
              {},
              `Every roll ${frame.tabletop ? "that is not typed in " : ""}comes from one seed, chosen before the game. This is its SHA-256 hash:`,
            ),
            h("code.commitment", {}, frame.commitment),
            h("p", {}, "The seed itself:"),
            frame.seed ? h("code.seed", {}, frame.seed) : h("p.faint", {}, secret),
            h(
              "p",
              {},
              "Given the finished record, ",
              h("code", {}, "sandtable replay"),
              " checks the seed against the hash and rolls every die again.",
            ),
          ]
        : h(
            "p",
            {},
            frame.guide
              ? "This exercise has dice of its own."
              : "This record has no seed, so its dice are taken on trust.",
          ),
      h("button", { onclick: () => this.download() }, "Download the record"),
    );
  }

  async download(): Promise<void> {
    try {
      download(`${this.frame?.rules}-record.json`, JSON.stringify(await call(this.recordPath)));
    } catch (error) {
      report(error);
    }
  }
}
