// The figures of whatever is selected, to read and to type.

import { report } from "../api";
import { type Child, h, heading, select } from "../dom";
import { middle, minus, type Point, sideClass } from "../scene";
import { button, Form } from "./form";
import { centreOf, displace, displacePieces, type Item, outline, tidyPoint } from "./plan";
import type { PlanStore } from "./plan-store";

const axes = [0, 1] as const;
const along = (axis: 0 | 1, length: number): Point => (axis ? [0, length] : [length, 0]);

export class Inspector extends Form {
  constructor(private readonly store: PlanStore) {
    super();
  }

  draw(): void {
    const { item, pieces, selected, singly } = this.store;
    const key = [selected, item?.kind, item?.round, item?.corners?.length, pieces.length, singly];
    this.show(key, () => (item ? this.terrain(item) : pieces.length > 0 && this.unit()));
  }

  /** The selected item, as it is when a field is read or typed. */
  private get item(): Item {
    return this.store.item as Item;
  }

  private get unitOfLength(): string {
    return this.store.scene.unit.trim();
  }

  /** The fields of a middle. A grid has its squares' names round the table instead. */
  private position(centre: () => Point, move: (by: Point) => void): Child {
    const field = (axis: 0 | 1) =>
      this.number(
        axis ? "From the south" : "From the west",
        this.unitOfLength,
        () => centre()[axis],
        (to) => move(along(axis, to - centre()[axis])),
      );
    return !this.store.grid && axes.map(field);
  }

  private terrain(item: Item): Child {
    const { store } = this;
    const kind = store.kindOf(item);
    const edit = (change: Partial<Item>) => store.reshape({ ...this.item, ...change });
    const others = store.work.kinds
      .filter(({ radius }) => !radius)
      .map(({ name }): [string, string] => [name, heading(name)]);
    const side = (axis: 0 | 1) =>
      this.number(
        axis ? "Width" : "Length",
        this.unitOfLength,
        () => this.item.size?.[axis] ?? 0,
        (to) => edit({ size: this.item.size?.with(axis, to) as Point }),
      );
    const whole = (label: string, unit: string, key: "angle" | "points") =>
      this.number(
        label,
        unit,
        () => this.item[key] ?? 0,
        (to) => edit({ [key]: Math.round(to) }),
      );
    return h(
      "section.inspector",
      {},
      kind.radius || others.length < 2
        ? h("h3", {}, heading(kind.name))
        : select("Kind", others, kind.name, (kind) => edit({ kind })),
      h("small", {}, heading(kind.about.slice(0, 1)), kind.about.slice(1), "."),
      h(
        "div.numbers",
        {},
        this.position(
          () => centreOf(this.item),
          (by) => store.reshape(displace(this.item, by)),
        ),
        item.size && [axes.map(side), !store.grid && whole("Angle", "°", "angle")],
        kind.points !== undefined && whole("Points", "", "points"),
      ),
      !store.grid && item.size && this.outlines(item),
      item.corners && this.corners(item.corners),
      this.copies(),
    );
  }

  private outlines({ round = false }: Item): Child {
    const { store } = this;
    const choice = (label: string, to: boolean) =>
      h(
        "button",
        { "aria-pressed": String(round === to), onclick: () => store.reshape({ ...this.item, round: to }) },
        label,
      );
    const free = () => store.reshape({ kind: this.item.kind, corners: outline(this.item).map(tidyPoint) });
    return h(
      "div.group",
      {},
      choice("Square", false),
      choice("Round", true),
      button("Any shape", free, "Drag each corner by itself"),
    );
  }

  private corners(corners: Point[]): Child {
    const edit = (corners?: Point[]) => this.store.reshape({ ...this.item, corners });
    const row = (_: Point, i: number) => {
      const corner = () => this.item.corners?.[i] ?? ([0, 0] as Point);
      const field = (axis: 0 | 1) =>
        this.number(
          `Corner ${i + 1} ${axis ? "south" : "west"}`,
          this.unitOfLength,
          () => corner()[axis],
          (to) => edit(this.item.corners?.with(i, corner().with(axis, to) as Point)),
        );
      const drop = () => edit(this.item.corners?.toSpliced(i, 1));
      return [
        axes.map(field),
        h("button.plain", { "aria-label": "Remove the corner", disabled: corners.length < 4, onclick: drop }, "✕"),
      ];
    };
    return h(
      "details",
      {},
      h("summary", {}, `${corners.length} corners`),
      h("div.numbers.corners", {}, corners.map(row)),
    );
  }

  private copies(): Child {
    const { store } = this;
    const aside = () => displace(this.item, [4 * store.step, -4 * store.step]);
    const opposite = () =>
      displace(this.item, minus(minus(store.plan.layout.size, centreOf(this.item)), centreOf(this.item)), 180);
    return h(
      "div.orders",
      {},
      button("Copy", () => store.add(aside())),
      button("Mirror", () => store.add(opposite()), "Add a twin, half a turn round the middle of the table"),
      button("Delete", () => store.remove()),
    );
  }

  private unit(): Child {
    const { store } = this;
    const [first] = store.pieces;
    const card = store.scene.cards?.find(({ id }) => id === first?.card);
    const unit = (store.scene.pieces ?? []).filter((piece) => piece.card === first?.card).map(({ id }) => id);
    const move = (by: Point, turn = 0) => store.place(displacePieces(store.pieces, by, turn)).catch(report);
    const facing = () => store.pieces[0]?.facing ?? 0;
    const choice = (label: string, singly: boolean) => {
      const onclick = () => Object.assign(store, { singly }).select(singly ? unit.slice(0, 1) : unit);
      return h("button", { "aria-pressed": String(store.singly === singly), onclick }, label);
    };
    return h(
      "section.inspector",
      {},
      h(
        `h3.emblem.${sideClass(first?.seat ?? -1)}`,
        {},
        card?.title,
        store.singly && unit.length > 1 && `, model ${first?.id}`,
      ),
      h(
        "div.numbers",
        {},
        this.position(() => middle(store.pieces.map(({ at }) => at)), move),
        !store.grid && this.number("Facing", "°", facing, (to) => move([0, 0], to - facing())),
      ),
      unit.length > 1 && h("div.group", {}, choice("Whole unit", false), choice("One model", true)),
    );
  }
}
