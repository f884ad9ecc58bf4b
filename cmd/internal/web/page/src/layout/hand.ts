// What the pointer and the keys do on the table of the layout editor.

import { report } from "../api";
import { bearing, middle, minus, type Piece, type Point, plus } from "../scene";
import type { Board } from "../table/board";
import type { Hand, Spot } from "../table/pointer";
import type { Desk } from "./desk";
import { type Grips, knobAngle } from "./grips";
import { centreOf, covers, displace, displacePieces, fresh, type Item, snap, stretch } from "./plan";

type Drag = (to: Spot, dropped: boolean) => void;

/** In degrees, how finely the knob turns things. */
const notch = 5;

const arrows: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class LayoutHand implements Hand {
  constructor(
    private readonly desk: Desk,
    private readonly board: Board,
    private readonly grips: Grips,
  ) {}

  click(spot: Spot): void {
    const { adding } = this.desk;
    if (adding) this.desk.add(fresh(adding, this.desk.grid ? spot.at : this.snapped(spot.at)));
    else if (!spot.handle) this.desk.select(this.under(spot));
  }

  hover(spot?: Spot): void {
    const { desk } = this;
    if (desk.adding) this.grips.show(spot && desk.settled(fresh(desk.adding, desk.grid ? spot.at : this.snapped(spot.at))));
    this.board.element.classList.toggle("over", spot !== undefined && this.under(spot) !== undefined);
  }

  grab(spot: Spot): Drag | undefined {
    const { desk } = this;
    if (desk.adding || (!spot.handle && this.under(spot) === undefined)) return undefined;
    if (!spot.handle) desk.select(this.under(spot));
    const { item, pieces } = desk;
    return (to, dropped) => {
      if (item) this.hold(desk.settled(this.pulled(item, spot, to.at)), dropped);
      else this.carry(this.carried(pieces, spot, to.at), dropped);
    };
  }

  /** Returns whether the key did anything. */
  key({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
    const { desk } = this;
    const [x, y] = arrows[key] ?? [0, 0];
    const by: Point = [x * desk.step, y * desk.step];
    if (key === "Escape") desk.select();
    else if (key === "Delete" || key === "Backspace") desk.remove();
    else if (key.toLowerCase() === "z" && (ctrlKey || metaKey) && shiftKey) desk.travel(desk.future, desk.past);
    else if (key.toLowerCase() === "z" && (ctrlKey || metaKey)) desk.travel(desk.past, desk.future);
    else if (arrows[key] && desk.item) this.hold(displace(desk.item, by), true);
    else if (arrows[key] && desk.pieces.length > 0) this.carry(displacePieces(desk.pieces, by), true);
    else return false;
    return true;
  }

  private snapped([x, y]: Point): Point {
    return [snap(x, this.desk.step), snap(y, this.desk.step)];
  }

  /** Returns what a press picks: pieces, then points, then the uppermost terrain. */
  private under({ at, piece, card }: Spot): Desk["selected"] {
    const { scene, singly, plan } = this.desk;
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
    return this.desk.grid ? this.snapped(by) : minus(this.snapped(plus(centre, by)), centre);
  }

  private pulled(item: Item, from: Spot, to: Point): Item {
    const [handle, first = 0, second = 0] = from.handle.split(" ");
    const [centre, index] = [centreOf(item), Number(first)];
    switch (handle) {
      case "turn":
        return displace(item, [0, 0], snap(bearing(centre, to), notch) - knobAngle(item));
      case "side":
        return stretch(item, [index, Number(second)], minus(to, from.at), this.desk.step);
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
    if (dropped) this.desk.reshape(item);
    else this.grips.show(item);
  }

  private carry(pieces: Piece[], dropped: boolean): void {
    this.board.overlay({ ghosts: pieces });
    this.grips.show(pieces);
    if (dropped) this.desk.place(pieces).catch(report);
  }
}
