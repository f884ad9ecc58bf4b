// The army builder. The server checks each change, and sends back the cards and the YAML.

import { call, reasonOf, report } from "../api";
import { type Child, dismiss, download, fill, h, heading, notify, select } from "../dom";
import { cost, drawCard, figures } from "../game/cards";
import { fetchLibrary, type Kept, keep } from "../library";
import type { Card, Scene } from "../scene";
import { type Source, source, sourceChooser } from "../sources";
import { portrait } from "../table/models";
import { explainWords } from "../words";
import { type Blanks, editor, filledIn, isTree, type Tree, type Value } from "./editor";
import { fetchSite, framed } from "./frame";

interface Roster {
  army: Tree;
  yaml: string;
  scene?: Scene;
  warning?: string;
  blanks?: Blanks;
}

/** An army's list is its first array of trees. */
const listKey = (army: Tree): string =>
  Object.entries(army).find(([, value]) => Array.isArray(value) && value.every(isTree))?.[0] ?? "";

const listOf = (army: Tree): Tree[] => (army[listKey(army)] ?? []) as Tree[];

const cardsOf = ({ scene }: Pick<Roster, "scene">, entry: number): Card[] =>
  (scene?.cards ?? []).filter((card) => card.seat === 0 && card.entry === entry + 1);

/** Returns the cards that an army defines, such as models and weapons: in trees by name, or in further arrays. */
function definedCards(army: Tree): { section: string; name: string; card: Tree }[] {
  return Object.entries(army).flatMap(([section, cards]) =>
    Object.entries(typeof cards === "object" && cards !== listOf(army) ? (cards ?? {}) : {}).flatMap(([key, card]) =>
      isTree(card) ? [{ section, name: Array.isArray(cards) ? String(card.name) : key, card }] : [],
    ),
  );
}

/** Returns the cards that a value names, as in "6 x regular", and those that they name in turn. */
function named(army: Tree, value: Value, found: ReturnType<typeof definedCards> = []): typeof found {
  if (typeof value === "object" && value !== null) {
    for (const [key, part] of Object.entries(value)) if (key !== "name") named(army, part, found);
  } else if (typeof value === "string") {
    for (const one of definedCards(army).filter(
      ({ name }) => name === value || name === value.replace(/^\d+ (x )?/, ""),
    )) {
      if (found.some(({ card }) => card === one.card)) continue;
      found.push(one);
      named(army, one.card, found);
    }
  }
  return found;
}

export async function builderScreen(wanted: string): Promise<HTMLElement> {
  const site = await fetchSite();
  const games = site.games.filter(({ armies }) => armies.length > 0).map(({ name }) => name);
  const game = games.find((name) => name === (wanted || localStorage.getItem("game"))) ?? games[0] ?? "";
  const [shipped, library] = await Promise.all([
    call<Roster[]>(`armies/${encodeURIComponent(game)}`),
    fetchLibrary(game),
  ]);
  const builder = new Builder(game, shipped, library.armies);
  const choice = select(
    "Game",
    site.games.filter(({ name }) => games.includes(name)).map(({ name, title }) => [name, title]),
    game,
    (name) => location.assign(`#/army/${name}`),
  );
  return framed(
    site,
    "Armies",
    h("div.heading", {}, h("h1", {}, "Army builder"), h("div.orders", {}, choice, builder.tools)),
    builder.element,
  );
}

class Builder {
  private readonly total = h("div.total");
  private readonly verdict = h("div.remarks", { role: "status" });
  private readonly head = h("div");
  private readonly list = h("div.entries");
  private readonly card = h("div");
  private readonly form = h("div");
  readonly element: HTMLElement;
  readonly tools: Child;

  private army: Tree = {};
  /** The server's word on the army as it is now, if it passed. */
  private roster?: Roster;
  private checking: Promise<void> = Promise.resolve();
  private checks = 0;
  private open = 0;

  constructor(
    private readonly game: string,
    private readonly shipped: Roster[],
    yours: Source[],
  ) {
    const saving = h(
      "div.orders",
      {},
      h("button.primary.play", { onclick: () => this.play().catch(report) }, "Play with it"),
      h("button.save", { onclick: () => this.save().catch(report) }, "Save the YAML"),
    );
    const own = h(
      "section",
      {},
      h("div.heading", {}, h("h2", {}, "Your list"), this.total),
      this.head,
      this.list,
      this.verdict,
      saving,
    );
    this.element = h(
      "div.builder",
      {},
      h("section", {}, h("h2", {}, "Unit cards"), this.palette()),
      own,
      h("section", {}, h("h2", {}, "Edit the card"), this.card, this.form),
    );
    explainWords(this.element, () => game);
    const names = [...shipped.map(({ army }) => heading(String(army.name))), ...yours.map(({ name }) => name)];
    const starts = select(
      "Start from",
      [["", "Start from…"], ...names.map((name, i): [string, string] => [String(i), name])],
      "",
      (i) => {
        const [built, file] = [shipped[Number(i)], yours[Number(i) - shipped.length]];
        starts.value = "";
        if (file) this.load(file).catch(report);
        else if (built) this.replace(structuredClone(built.army));
      },
    );
    this.tools = [starts, sourceChooser("Open a file…", (file) => this.load(file))];
    const usual = shipped.find(({ warning }) => !warning) ?? shipped[0];
    this.start(JSON.parse(localStorage.getItem(`builder/${game}`) ?? JSON.stringify(usual?.army ?? {})));
  }

  private start(army: Tree): void {
    [this.army, this.open] = [army, 0];
    this.change(true);
  }

  /** Starts from another army, with a way back to any work that it replaces. */
  private replace(army: Tree): void {
    const before = this.army;
    const back = () => {
      dismiss();
      this.start(before);
    };
    if (!this.shipped.some((roster) => JSON.stringify(roster.army) === JSON.stringify(before)))
      notify(
        `This replaces your list, ${before.name ?? "which had no name"}. `,
        h("button.back", { onclick: back }, "Bring it back"),
      );
    this.start(army);
  }

  private async load(file: Source): Promise<void> {
    this.replace((await call<Roster>(`armies/${this.game}`, file)).army);
  }

  /** Lists each different unit of the built-in armies. */
  private palette(): HTMLElement {
    const offered = new Map<string, HTMLElement>();
    for (const roster of this.shipped) {
      for (const [i, { count: _, ...entry }] of listOf(roster.army).entries()) {
        const card = cardsOf(roster, i)[0];
        if (!card) continue;
        const about = card.profiles
          ?.map(({ name }) => name)
          .filter(Boolean)
          .join(", ");
        const text = h("span", {}, title(card), h("small", {}, about));
        offered.set(
          JSON.stringify([title(card), about, card.points]),
          h(
            "button.unit",
            { onclick: () => this.add(entry, roster.army) },
            portrait(card.model, 0),
            text,
            h("b", {}, card.points),
          ),
        );
      }
    }
    return h(
      "div.palette",
      {},
      [...offered].sort(([a], [b]) => a.localeCompare(b)).map(([, button]) => button),
    );
  }

  /** Adds a unit, with the cards of its own army that it names. */
  private add(entry: Tree, from: Tree): void {
    for (const { section, name, card } of named(from, entry)) {
      if (definedCards(this.army).some((own) => own.section === section && own.name === name)) continue;
      const own = this.army[section] ?? (Array.isArray(from[section]) ? [] : {});
      this.army[section] = Array.isArray(own)
        ? [...own, structuredClone(card)]
        : { ...(own as Tree), [name]: structuredClone(card) };
    }
    this.open = listOf(this.army).push(structuredClone(entry)) - 1;
    this.change(true);
  }

  private change(reshaped: boolean): void {
    const check = ++this.checks;
    const ask = async () =>
      call<Roster>(
        `armies/${this.game}`,
        await source("the army", new Blob([JSON.stringify(filledIn(this.army), null, 1)])),
      );
    const settle = (roster?: Roster, fault?: string) => {
      if (check !== this.checks) return;
      this.roster = roster;
      // The player never sees the file whose line is named.
      const remark = (fault ?? roster?.warning)?.replace(/the army:\d+: /, "");
      fill(this.verdict, remark && h("p.refusal", {}, remark));
      this.drawList();
      if (reshaped) this.drawForms();
    };
    this.checking = ask().then(settle, (error) => settle(undefined, reasonOf(error)));
    localStorage.setItem(`builder/${this.game}`, JSON.stringify(this.army));
  }

  private drawList(): void {
    const entries = listOf(this.army);
    const cards = entries.map((_, i) => cardsOf(this.roster ?? {}, i));
    const row = (entry: Tree, i: number) => {
      const [card, copies] = [cards[i]?.[0], cards[i]?.length ?? 0];
      const open = () => {
        this.open = i;
        this.drawList();
        this.drawForms();
      };
      const remove = () => {
        entries.splice(i, 1);
        this.open = Math.min(this.open, entries.length - 1);
        this.change(true);
      };
      const name = card
        ? `${copies > 1 ? `${copies} × ` : ""}${title(card)}`
        : heading(String(entry.name || Object.values(entry).find(Boolean) || "unnamed"));
      const unit = h(
        `button.unit.${i === this.open ? "selected" : ""}`,
        { onclick: open },
        card && portrait(card.model, 0),
        h("span", {}, name),
        h("b", {}, card && cost(cards[i] ?? [])),
      );
      return h(
        "div.item",
        {},
        unit,
        h("button.plain.remove", { "aria-label": `Remove ${name}`, onclick: remove }, "✕"),
      );
    };
    fill(this.list, entries.map(row));
    fill(this.total, figures([{ name: "Points", value: this.roster?.scene ? String(cost(cards.flat())) : "–" }]));
    const card = cards[this.open]?.[0];
    fill(this.card, card && drawCard({ ...card, title: title(card), status: "" }, this.game));
  }

  private drawForms(): void {
    const { army } = this;
    const changed = (reshaped: boolean) => this.change(reshaped);
    const plain: Tree = Object.fromEntries(
      Object.entries(army).filter(([key, value]) => typeof value !== "object" && key !== "rules"),
    );
    const { blanks } = this.shipped[0] ?? {};
    const rename = () => {
      Object.assign(army, plain);
      changed(false);
    };
    fill(this.head, editor(plain, rename));
    const entry = listOf(army)[this.open];
    const cards = named(army, entry ?? null).map(({ section, card, name }) => [
      h("h4", {}, heading(name)),
      editor(card, changed, section, blanks),
    ]);
    fill(
      this.form,
      entry && editor(entry, changed, listKey(army), blanks, cardsOf(this.roster ?? {}, this.open)[0]?.defaults),
      cards,
    );
  }

  /** Keeps the army among the start page's choices and returns its file, unless the game refuses it. */
  private async keep(): Promise<(Kept & { yaml: string }) | undefined> {
    await this.checking;
    if (!this.roster) return void notify("Mend the army first: ", this.verdict.textContent);
    const [name, yaml] = [`${this.roster.army.name}.yaml`, this.roster.yaml];
    return { ...(await keep("armies", this.game, await source(name, new Blob([yaml])))), yaml };
  }

  private async play(): Promise<void> {
    if (await this.keep()) location.hash = `#/field/${this.game}`;
  }

  private async save(): Promise<void> {
    const file = await this.keep();
    if (!file) return;
    download(file.name, file.yaml);
    notify(
      `It is kept as ${file.path}, and is among the armies on the `,
      h("a", { href: `#/field/${this.game}` }, "start page"),
      ".",
    );
  }
}

/** A card's title without its number in the game. */
const title = (card: Card): string => card.name ?? card.title;
