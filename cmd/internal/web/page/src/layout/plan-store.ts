// The plan that is being edited: its history, what is selected in it, and the rules' word on it.

import { call, reasonOf } from "../api";
import { degrees, type Piece, type Point, type Scene } from "../scene";
import type { Source } from "../sources";
import { type Item, type Kind, type Plan, settle, shapeOf, type Verdict } from "./plan";

/** What the browser keeps of the editor between visits. */
export interface Work {
  rules: string;
  name: string;
  kinds: Kind[];
  plan: Plan;
}

const workKey = (rules: string) => `layout/${rules}`;

export const lastWork = (rules: string): Work | null => JSON.parse(localStorage.getItem(workKey(rules)) ?? "null");

export async function openWork(scenario: Source): Promise<Work> {
  const work = await call<Work>("layouts", scenario);
  work.name = scenario.text ? scenario.name.replace(/\.(ya?ml|json)$/i, "") : "My table";
  // A built-in scenario's own words would not be true of another table.
  if (!scenario.text) for (const key of ["name", "description"]) delete work.plan.options[key];
  return work;
}

const maxUndo = 100;

/** Drops the file and line, which the player never sees. */
const plainly = (fault?: string) => fault?.replace(/^the layout:\d+: /, "");

export class PlanStore {
  /** The index of the selected item, or the IDs of the selected pieces. */
  selected?: number | string[];
  /** What a click on the table adds. */
  adding?: Kind;
  /** Whether a click picks one model, and not its unit. */
  singly = false;
  /** The answer for the plan as it is, unless its table or armies are refused. */
  verdict?: Verdict;
  fault?: string;
  readonly past: Plan[] = [];
  readonly future: Plan[] = [];
  checking: Promise<unknown> = Promise.resolve();

  private known?: Scene;
  private checks = 0;

  constructor(
    readonly work: Work,
    /** Draws it all again. Busy is set while the rules have yet to answer. */
    private readonly changed: (busy: boolean) => void,
  ) {}

  get plan(): Plan {
    return this.work.plan;
  }

  get item(): Item | undefined {
    return typeof this.selected === "number" ? this.plan.layout.items[this.selected] : undefined;
  }

  get pieces(): Piece[] {
    const { selected } = this;
    return Array.isArray(selected) ? (this.scene.pieces ?? []).filter(({ id }) => selected.includes(id)) : [];
  }

  get grid(): boolean {
    return this.known?.grid ?? false;
  }

  /** How finely the pointer places things. */
  get step(): number {
    return this.grid ? 1 : 0.5;
  }

  /** The game's own scene, with any points that it no longer draws or, while it refuses the plan, the items as they lie. */
  get scene(): Scene {
    const { size, items } = this.plan.layout;
    const shapes = items.map((item) => shapeOf(item, this.kindOf(item)));
    const ground = shapes.filter(({ radius }) => !radius);
    const scene =
      this.verdict?.scene ?? ({ unit: "", ...this.known, size, ground, marks: [], pieces: [], cards: [] } as Scene);
    const { marks = [] } = scene;
    const missing = shapes.filter(
      ({ radius, points }) => radius && !marks.some((mark) => String(mark.points) === String(points)),
    );
    return { ...scene, marks: [...marks, ...missing] };
  }

  kindOf(item: Item): Kind {
    return this.work.kinds.find(({ name }) => name === item.kind) ?? { name: item.kind, style: item.kind, about: "" };
  }

  select(selected?: PlanStore["selected"], adding?: Kind): void {
    Object.assign(this, { selected, adding });
    this.changed(false);
  }

  change(edit: (plan: Plan) => unknown): void {
    const plan = structuredClone(this.plan);
    edit(plan);
    this.adopt(plan);
  }

  /** Replaces the selected item. */
  reshape(item: Item): void {
    const index = this.selected as number;
    this.change(({ layout }) => layout.items.splice(index, 1, this.settled(item)));
  }

  settled(item: Item): Item {
    return settle(item, this.plan.layout.size, this.grid);
  }

  add(item: Item): void {
    [this.selected, this.adding] = [this.plan.layout.items.length, undefined];
    this.change(({ layout }) => layout.items.push(this.settled(item)));
  }

  remove(): void {
    const index = this.selected;
    if (typeof index !== "number") return;
    this.selected = undefined;
    this.change(({ layout }) => layout.items.splice(index, 1));
  }

  resize(size: Point): void {
    this.change(({ layout }) => Object.assign(layout, { size }));
  }

  /** Says where some pieces stand, unless the rules refuse it. */
  place(pieces: Piece[]): Promise<void> {
    const moved = pieces.map(({ id, at, facing }) => ({ piece: id, at, facing: degrees(facing) }));
    const stays = ({ piece }: Plan["places"][number]) => !pieces.some(({ id }) => id === piece);
    return this.propose(async (plan) => ({ ...plan, places: [...plan.places.filter(stays), ...moved] }));
  }

  /** Has the script set both armies up. Pieces that the player has placed stay there, if they can. */
  setUp(): Promise<void> {
    return this.propose(async (plan) => {
      const again = { ...plan, steps: await call<unknown[]>(`layouts/${this.work.rules}/steps`, plan) };
      return plan.places.length > 0 && (await this.ask(again)).fault ? { ...again, places: [] } : again;
    });
  }

  /** Goes a change back or forward. */
  travel(from: Plan[], to: Plan[]): void {
    const plan = from.pop();
    if (!plan) return;
    to.push(this.plan);
    [this.work.plan, this.selected] = [plan, undefined];
    this.check();
  }

  /** Makes a change only if the rules allow it, and makes it afresh if the plan has changed meanwhile. */
  private async propose(edit: (plan: Plan) => Promise<Plan>): Promise<void> {
    const before = this.plan;
    this.changed(true);
    try {
      const plan = await edit(before);
      const verdict = await this.ask(plan);
      if (verdict.fault) throw new Error(verdict.fault);
      if (this.plan === before) this.adopt(plan, verdict);
      else await this.propose(edit);
    } catch (error) {
      this.changed(false);
      throw new Error(plainly(reasonOf(error)));
    }
  }

  private adopt(plan: Plan, verdict?: Verdict): void {
    this.past.push(this.plan);
    this.past.splice(0, this.past.length - maxUndo);
    this.future.length = 0;
    this.work.plan = plan;
    this.check(verdict);
  }

  private ask(plan: Plan): Promise<Verdict> {
    return call(`layouts/${this.work.rules}`, plan);
  }

  /** Keeps the work in the browser, and has the rules look at it. */
  check(known?: Verdict): void {
    const check = ++this.checks;
    const settle = (verdict?: Verdict, fault = verdict?.fault) => {
      if (check !== this.checks) return;
      [this.verdict, this.fault, this.known] = [verdict, plainly(fault), verdict?.scene ?? this.known];
      this.changed(false);
    };
    this.changed(true);
    this.checking = (known ? Promise.resolve(known) : this.ask(this.plan)).then(settle, (e) =>
      settle(undefined, reasonOf(e)),
    );
    this.keep();
  }

  keep(): void {
    localStorage.setItem(workKey(this.work.rules), JSON.stringify(this.work));
  }
}
