// What the pointer and the keys do on the table of the layout editor.

import { report } from "../api";
import { bearing, middle, minus, type Piece, type Point, plus } from "../scene";
import type { Board } from "../table/board";
import type { PointerHandler, Spot } from "../table/pointer";
import { type Handles, knobAngle } from "./handles";
import { centreOf, covers, displace, displacePieces, fresh, type Item, snap, stretch } from "./plan";
import type { PlanStore } from "./plan-store";

type Drag = (to: Spot, dropped: boolean) => void;

/** In degrees, how finely the knob turns things. */
const notch = 5;

const arrows: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class LayoutPointerHandler implements PointerHandler {
  constructor(
    private readonly store: PlanStore,
    private readonly board: Board,
    private readonly handles: Handles,
  ) {}

  click(spot: Spot): void {
    const { adding } = this.store;
    if (adding) this.store.add(fresh(adding, this.store.grid ? spot.at : this.snapped(spot.at)));
    else if (!spot.handle) this.store.select(this.under(spot));
  }

  hover(spot?: Spot): void {
    const { store } = this;
    if (store.adding)
      this.handles.show(spot && store.settled(fresh(store.adding, store.grid ? spot.at : this.snapped(spot.at))));
    this.board.element.classList.toggle("over", spot !== undefined && this.under(spot) !== undefined);
  }

  grab(spot: Spot): Drag | undefined {
    const { store } = this;
    if (store.adding || (!spot.handle && this.under(spot) === undefined)) return undefined;
    if (!spot.handle) store.select(this.under(spot));
    const { item, pieces } = store;
    return (to, dropped) => {
      if (item) this.hold(store.settled(this.pulled(item, spot, to.at)), dropped);
      else this.carry(this.carried(pieces, spot, to.at), dropped);
    };
  }

  /** Returns whether the key did anything. */
  key({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
    const { store } = this;
    const [x, y] = arrows[key] ?? [0, 0];
    const by: Point = [x * store.step, y * store.step];
    if (key === "Escape") store.select();
    else if (key === "Delete" || key === "Backspace") store.remove();
    else if (key.toLowerCase() === "z" && (ctrlKey || metaKey) && shiftKey) store.travel(store.future, store.past);
    else if (key.toLowerCase() === "z" && (ctrlKey || metaKey)) store.travel(store.past, store.future);
    else if (arrows[key] && store.item) this.hold(displace(store.item, by), true);
    else if (arrows[key] && store.pieces.length > 0) this.carry(displacePieces(store.pieces, by), true);
    else return false;
    return true;
  }

  private snapped([x, y]: Point): Point {
    return [snap(x, this.store.step), snap(y, this.store.step)];
  }

  /** Returns what a press picks: pieces, then points, then the uppermost terrain. */
  private under({ at, piece, card }: Spot): PlanStore["selected"] {
    const { scene, singly, plan } = this.store;
    if (piece && singly) return [piece];
    if (card) return (scene.pieces ?? []).filter((other) => other.card === card).map(({ id }) => id);
    const hit = (item: Item) => covers(item, at, 5 / this.board.camera.scale);
    const point = plan.layout.items.findLastIndex((item) => !item.size && !item.corners && hit(item));
    const index = point < 0 ? plan.layout.items.findLastIndex(hit) : point;
    return index < 0 ? undefined : index;
  }

  /** Returns the shift that brings a middle on to a round number, as near as it can to where it is dragged. */
  private shift(centre: Point, from: Point, to: Point): Point {
    const by = minus(to, from);
    return this.store.grid ? this.snapped(by) : minus(this.snapped(plus(centre, by)), centre);
  }

  private pulled(item: Item, from: Spot, to: Point): Item {
    const [handle, first = 0, second = 0] = from.handle.split(" ");
    const [centre, index] = [centreOf(item), Number(first)];
    switch (handle) {
      case "turn":
        return displace(item, [0, 0], snap(bearing(centre, to), notch) - knobAngle(item));
      case "side":
        return stretch(item, [index, Number(second)], minus(to, from.at), this.store.step);
      case "corner":
        return { ...item, corners: item.corners?.with(index, this.snapped(to)) };
      case "edge":
        return { ...item, corners: item.corners?.toSpliced(index + 1, 0, this.snapped(to)) };
      default:
        return displace(item, this.shift(centre, from.at, to));
    }
  }

  private carried(pieces: Piece[], from: Spot, to: Point): Piece[] {
    const centre = middle(pieces.map(({ at }) => at));
    if (!from.handle) return displacePieces(pieces, this.shift(centre, from.at, to));
    return displacePieces(pieces, [0, 0], snap(bearing(centre, to), notch) - (pieces[0]?.facing ?? 0));
  }

  private hold(item: Item, dropped: boolean): void {
    if (dropped) this.store.reshape(item);
    else this.handles.show(item);
  }

  private carry(pieces: Piece[], dropped: boolean): void {
    this.board.overlay({ ghosts: pieces });
    this.handles.show(pieces);
    if (dropped) this.store.place(pieces).catch(report);
  }
}
