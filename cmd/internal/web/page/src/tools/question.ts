// A tool that answers by playing games: its form, its progress and its answer so far.
// The server goes on with a question while the player is on another screen.

import { call, reasonOf } from "../api";
import { arrange, type Child, fill, h, heading, wait } from "../dom";
import type { Library } from "../library";
import type { Offer, Opponent } from "../screens/frame";
import type { Answer, Inquiry } from "./answers";
import { Fields } from "./fields";
import { count } from "./plot";

export interface Tool<A extends Answer> {
  name: string;
  /** The label of the button that asks, and what the player is told before any question. */
  verb: string;
  about: string;
  /** The ID of the agent that plays, until the player picks another. */
  agent: string;
  fields(fields: Fields): Child;
  /** Returns its own part of the request, or throws the reason why the form gives none. */
  request(fields: Fields): object;
  /** Returns what draws an answer. It may keep elements from one answer to the next. */
  painter(game: string): (answer: A, inquiry: Inquiry<A>) => Child;
}

interface Toolbox {
  agents: Opponent[];
  games: Record<string, number>;
}

const efforts: [number, string][] = [
  [0.2, "Quick"],
  [1, "Usual"],
  [4, "Thorough"],
];

const pollEvery = 700;

export async function questionPanel<A extends Answer>(
  tool: Tool<A>,
  offer: Offer,
  library: Library,
  signal: AbortSignal,
): Promise<HTMLElement> {
  const path = `tools/${offer.name}/${tool.name}`;
  const [toolbox, inquiry] = await Promise.all([call<Toolbox>(`tools/${offer.name}`), call<Inquiry<A>>(path)]);
  const question = new Question(tool, toolbox, offer, library, path);
  question.show(inquiry);
  void question.follow(signal);
  return question.element;
}

class Question<A extends Answer> {
  private readonly fields: Fields;
  private readonly form = h("div.form");
  private readonly ask: HTMLButtonElement;
  private readonly refusal = h("div.remarks", { role: "alert" });
  private readonly meter = h("progress", { "aria-label": "Games played" });
  private readonly stage = h("span.faint");
  private readonly stop = h("button.stop", { onclick: () => this.send("DELETE") }, "Stop");
  private readonly progress = h("div.progress", {}, this.meter, this.stop, this.stage);
  /** Speaks only at the end, or a screen reader would never stop. */
  private readonly verdict = h("div.remarks", { role: "status" });
  private readonly findings = h("div.findings");
  readonly element = h("div.tool", {}, this.form, h("section.answer", {}, this.progress, this.verdict, this.findings));
  private readonly paint: ReturnType<Tool<A>["painter"]>;

  private inquiry: Inquiry<A> = { running: false };
  private shown = "";
  /** Counts the starts and stops, so that a poll which crosses one is dropped. */
  private changes = 0;

  constructor(
    private readonly tool: Tool<A>,
    private readonly toolbox: Toolbox,
    offer: Offer,
    library: Library,
    private readonly path: string,
  ) {
    this.fields = new Fields(offer, library, () => this.drawForm());
    this.ask = h("button.primary.begin", { onclick: () => this.send("POST") }, tool.verb);
    this.paint = tool.painter(offer.name);
    this.drawForm();
  }

  private get agent(): string {
    const ids = this.toolbox.agents.map(({ id }) => id);
    return [this.fields.choices.agent, this.tool.agent, "scripted"].find((id) => ids.includes(id)) ?? ids[0] ?? "";
  }

  private games(effort: number): number {
    return Math.round(effort * (this.toolbox.games[this.tool.name] ?? 0));
  }

  private drawForm(): void {
    const { fields } = this;
    const focused = document.activeElement?.getAttribute("name");
    const agents = this.toolbox.agents.map(({ id, name }): [string, string] => [id, name]);
    const lengths = efforts.map(([effort, label]): [string, string] => [
      String(effort),
      `${label}: ${count(this.games(effort))} games`,
    ]);
    fill(
      this.form,
      fields.scenario(),
      this.tool.fields(fields),
      fields.list("Played by", "agent", agents, this.agent),
      fields.list("Games", "effort", lengths),
      fields.text("Seed", "seed", "A new one each time"),
      h("div.orders", {}, this.ask),
      this.refusal,
    );
    this.form.querySelector<HTMLElement>(`[name="${focused}"]`)?.focus();
  }

  private get request(): object {
    const { scenario, effort, seed } = this.fields.choices;
    return { scenario, seed, agent: this.agent, games: this.games(Number(effort)), ...this.tool.request(this.fields) };
  }

  /** Asks the question, or stops it. */
  private async send(method: "POST" | "DELETE"): Promise<void> {
    const pressed = method === "POST" ? this.ask : this.stop;
    pressed.disabled = true;
    fill(this.refusal);
    try {
      const inquiry = await call<Inquiry<A>>(this.path, method === "POST" ? this.request : undefined, method);
      this.changes++;
      this.show(inquiry);
      (inquiry.running ? this.stop : this.ask).focus({ preventScroll: true });
      if (method === "POST") this.progress.parentElement?.scrollIntoView({ block: "nearest" });
    } catch (error) {
      pressed.disabled = false;
      fill(this.refusal, h("p.refusal", {}, reasonOf(error)));
    }
  }

  async follow(signal: AbortSignal): Promise<void> {
    for (await wait(pollEvery); !signal.aborted; await wait(pollEvery)) {
      const { changes, inquiry } = this;
      if (!inquiry.running && !inquiry.elsewhere) continue;
      const latest = await call<Inquiry<A>>(this.path).catch(() => undefined);
      if (latest && changes === this.changes) this.show(latest);
    }
  }

  show(inquiry: Inquiry<A>): void {
    const { running, answer, elsewhere } = inquiry;
    this.inquiry = inquiry;
    [this.ask.disabled, this.stop.disabled] = [running || elsewhere !== undefined, !running];
    this.progress.hidden = !running;
    this.element.dataset.state = running ? "running" : "idle";
    if (answer) Object.assign(this.meter, { max: answer.planned, value: answer.played });
    else this.meter.removeAttribute("value");
    fill(this.stage, answer ? `${played(answer)}: ${answer.stage ?? "done"}` : "Starting…");
    const text = JSON.stringify(inquiry);
    if (text === this.shown) return;
    this.shown = text;
    fill(this.verdict, !running && this.remarks(inquiry));
    arrange(
      this.findings,
      answer && [
        running && answer.summary && h("p.summary", {}, inColours(answer.summary)),
        this.paint(answer, inquiry),
        h("p.faint", {}, `${answer.game}, played by ${answer.agent}. Seed `, h("code", {}, answer.seed)),
      ],
    );
  }

  private remarks({ answer, stopped, fault, elsewhere }: Inquiry<A>): Child {
    const other = elsewhere && h("a", { href: `#/${elsewhere}` }, heading(elsewhere.replace("/", ", in ")));
    return [
      other && h("p.elsewhere", {}, "Another question has the processor: ", other, ". Wait for it, or stop it there."),
      fault && h("p.refusal", {}, fault),
      stopped && h("p.stopped", {}, answer ? `Stopped after ${played(answer)}.` : "Stopped before it had an answer."),
      answer && h("p.summary", {}, inColours(answer.summary)),
      answer && !stopped && h("p.faint", {}, `It played ${count(answer.played)} games.`),
      !answer && !fault && !stopped && h("p.about", {}, this.tool.about),
    ];
  }
}

const played = ({ played, planned }: Answer): string => `${count(played)} of about ${count(planned)} games`;

/** Names the seats in the server's sentences as the page does. */
export const inColours = (text: string): string =>
  text.replaceAll(/\b[Ss]eat ([01])\b/g, (_, seat) => (seat === "0" ? "Blue" : "Red"));
