// The army builder. The server checks each change, and sends back the cards and the YAML.

import { call, reasonOf, report } from "../api";
import { type Child, dismiss, download, fill, h, heading, notify, select } from "../dom";
import { cost, drawCard } from "../game/cards";
import { fetchLibrary, type Kept, keep } from "../library";
import type { Card, Scene } from "../scene";
import { type Blanks, editor, filledIn, type Tree } from "../screens/editor";
import { fetchSite, framed, type Offer } from "../screens/frame";
import { optionsOf, type Source, source, sourceChooser, sourcesOf } from "../sources";
import { portrait } from "../table/models";
import type { Total } from "../tools/answers";
import { takeTo } from "../tools/choices";
import { explainWords } from "../words";
import { definedCards, listKey, listOf, named } from "./army";
import { takeHanded } from "./handover";
import { capKey, drawCounts, drawTotal, LimitsForm } from "./limits";

interface Roster {
  army: Tree;
  yaml: string;
  scene?: Scene;
  warning?: string;
  blanks?: Blanks;
  total?: Total;
  names?: string[];
  /** The first limit that it exceeds. */
  breach?: string;
}

const cardsOf = ({ scene }: Pick<Roster, "scene">, entry: number): Card[] =>
  (scene?.cards ?? []).filter((card) => card.seat === 0 && card.entry === entry + 1);

export async function builderScreen(wanted: string): Promise<HTMLElement> {
  const site = await fetchSite();
  const games = site.games.filter(({ armies }) => armies.length > 0).map(({ name }) => name);
  const game = games.find((name) => name === (wanted || localStorage.getItem("game"))) ?? games[0] ?? "";
  const [shipped, library] = await Promise.all([
    call<Roster[]>(`armies/${encodeURIComponent(game)}`),
    fetchLibrary(game),
  ]);
  const offer = site.games.find(({ name }) => name === game) as Offer;
  const builder = new Builder(game, shipped, library.armies, sourcesOf("scenarios", offer, library));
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
  private readonly limits = new LimitsForm(() => this.change(false));
  private readonly counts = h("div");
  private readonly list = h("div.entries");
  private readonly card = h("div");
  private readonly form = h("div");
  readonly element: HTMLElement;
  readonly tools: Child;

  private army: Tree = {};
  /** The server's word on the army as it is now, if it passed. */
  private roster?: Roster;
  /** The scenario whose limits it must also keep to. */
  private scenario?: Source;
  private checking: Promise<void> = Promise.resolve();
  private checks = 0;
  private open = 0;

  constructor(
    private readonly game: string,
    private readonly shipped: Roster[],
    yours: Source[],
    scenarios: Source[],
  ) {
    const chooseScenario = (i: string) => {
      this.scenario = scenarios[Number(i)];
      this.change(false);
    };
    const forScenario = select("For the scenario", [["-1", "Any"], ...optionsOf(scenarios)], "-1", chooseScenario);
    const asking = h(
      "div.orders",
      {},
      h("button.to-price", { onclick: () => this.toTool("price").catch(report) }, "Price its cards"),
      h("button.to-best-list", { onclick: () => this.toTool("best-list").catch(report) }, "Find its best list"),
    );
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
      this.counts,
      this.verdict,
      saving,
      asking,
      h("h3", {}, "Limits"),
      h("label.for-scenario", {}, h("small", {}, "For the scenario"), forScenario),
      this.limits.element,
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
    const handed = takeHanded();
    if (handed) this.load(handed).catch(report);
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
      call<Roster>(`armies/${this.game}`, {
        ...(await source("the army", new Blob([JSON.stringify(filledIn(this.army), null, 1)]))),
        scenario: this.scenario,
      });
    const settle = (roster?: Roster, fault?: string) => {
      if (check !== this.checks) return;
      this.roster = roster;
      // The player never sees the file whose line is named.
      const remark = (fault ?? roster?.breach ?? roster?.warning)?.replace(/the army:\d+: /, "");
      fill(this.verdict, remark && h("p.refusal", {}, remark));
      fill(this.total, drawTotal(roster?.total));
      fill(this.counts, roster?.total && drawCounts(roster.total));
      this.drawList();
      if (reshaped) this.drawForms();
      if (roster?.total) this.limits.offer(roster.names ?? [], roster.total);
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
    const card = cards[this.open]?.[0];
    fill(this.card, card && drawCard({ ...card, title: title(card), status: "" }, this.game));
  }

  private drawForms(): void {
    const { army } = this;
    const changed = (reshaped: boolean) => this.change(reshaped);
    const plain: Tree = Object.fromEntries(
      Object.entries(army).filter(([key, value]) => typeof value !== "object" && key !== "rules" && key !== capKey),
    );
    const { blanks } = this.shipped[0] ?? {};
    const rename = () => {
      Object.assign(army, plain);
      changed(false);
    };
    fill(this.head, editor(plain, rename));
    this.limits.show(army);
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

  /** Returns the army's file, unless the game refuses it or it exceeds a limit. */
  private async checked(): Promise<{ file: Source; yaml: string } | undefined> {
    await this.checking;
    if (!this.roster || this.roster.breach) return void notify("Mend the army first: ", this.verdict.textContent);
    const { army, yaml } = this.roster;
    return { file: await source(`${army.name}.yaml`, new Blob([yaml])), yaml };
  }

  /** Keeps the army among the start page's choices, and returns its file. */
  private async keep(): Promise<(Kept & { yaml: string }) | undefined> {
    const checked = await this.checked();
    return checked && { ...(await keep("armies", this.game, checked.file)), yaml: checked.yaml };
  }

  private async toTool(tool: string): Promise<void> {
    const checked = await this.checked();
    if (checked)
      takeTo(tool, this.game, { army: checked.file, card: "", ...(this.scenario && { scenario: this.scenario }) });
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
