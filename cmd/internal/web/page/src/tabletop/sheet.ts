import type { Change, Frame, Instruction } from "../api";
import { type Child, fill, h } from "../dom";
import { drawLine } from "../game/log";
import { between, distance, type Point, type Scene, type Shape, sideClass, tapeEnds } from "../scene";
import type { Overlay, Pin } from "../table/board";

const mostKept = 12;

/** A piece's number within its unit, if that has several. */
const numberOf = (piece = ""): string => piece.split(".")[1] ?? "";

const line = (style: string, seat: number, ...points: Point[]): Shape => ({ style, form: "line", seat, points });

/** Draws a point's distances from the two nearest edges. */
export function offsets(at: Point, { size, unit, grid }: Scene): Overlay {
  const feet = grid ? [] : tapeEnds(at, size);
  return {
    shapes: feet.map((foot) => line("offset", -1, foot, at)),
    pins: feet.map((foot) => ({
      element: h("span.label.length", {}, distance(foot, at).toFixed(1), unit),
      at: between(foot, at, 0.4),
    })),
  };
}

/** The orders that are to be carried out on the real table. */
export class Sheet {
  readonly element = h("ol.sheet-of-orders");
  /** Set while the game waits for the player to say that they are done. */
  due = false;
  overlay?: Overlay;
  /** The orders that have been carried out, which stay to be looked up, and those that are new. */
  private earlier: Instruction[] = [];
  private orders: Instruction[] = [];
  private scene?: Scene;

  constructor(private readonly redraw: () => void) {}

  carriedOut(): void {
    this.earlier = [...this.earlier, ...this.orders].slice(-mostKept);
    [this.orders, this.due, this.overlay] = [[], false, undefined];
    for (const order of this.element.children) order.classList.add("carried-out");
  }

  /** Adds a frame's orders. A player needs no time for moves that they have just made themselves. */
  show({ table, whole, people, scene }: Frame, byHand: boolean): void {
    if (whole) [this.earlier, this.orders, this.due] = [[], [], false];
    const fresh = table?.orders ?? [];
    const known = (order: Instruction, change: Change) =>
      byHand && people[order.seat] && !order.rolls && change.seat === order.seat;
    this.due ||= fresh.some((order) => order.changes?.some((change) => !known(order, change)));
    this.orders = [...this.orders, ...fresh].slice(-Math.max(mostKept, fresh.length));
    this.scene = scene;
    const waiting = table?.throw && drawLine(table.throw.step);
    waiting?.classList.add("current");
    waiting?.firstElementChild?.after(...(table?.throw?.aims ?? []).map((words) => h("p.event", {}, words)));
    fill(
      this.element,
      this.earlier.map((order) => this.draw(order, "carried-out")),
      this.orders.map((order) => this.draw(order)),
      waiting,
    );
    this.mark();
  }

  private draw(order: Instruction, look = "new"): HTMLElement {
    const { changes = [] } = order;
    const row = (change: Change, i: number): Child => [
      change.unit !== changes[i - 1]?.unit && h(`h4.${sideClass(change.seat)}`, {}, change.unit),
      h(
        `p.change.${sideClass(change.seat)}`,
        {
          tabindex: 0,
          onpointerenter: () => this.point(change),
          onfocus: () => this.point(change),
          onpointerleave: () => this.point(),
        },
        numberOf(change.piece) && h("span.numeral", {}, numberOf(change.piece)),
        h("span", {}, change.words),
      ),
    ];
    const element = drawLine(order);
    element.classList.add(look);
    if (changes.length > 0) element.append(h("div.changes", {}, changes.map(row)));
    return element;
  }

  private point(change?: Change): void {
    this.mark(change);
    this.redraw();
  }

  /** Draws every move with its piece's number, and the measurements of the one that is pointed at. */
  private mark(pointed?: Change): void {
    const changes = this.orders.flatMap((order) => order.changes ?? []).filter((change) => change.piece);
    const latest = [...new Map(changes.map((change) => [change.piece, change])).values()];
    const pin = ({ piece, seat, from, to }: Change): Pin => ({
      element: h(
        `span.label.numeral.${sideClass(seat)}.${to ? "" : "gone"}`,
        { hidden: !!to && !numberOf(piece) },
        numberOf(piece) || "✕",
      ),
      at: to ?? from ?? [0, 0],
    });
    const at = pointed?.to ?? pointed?.from;
    const measured = at && this.scene ? offsets(at, this.scene) : {};
    const arrows = changes.flatMap(({ seat, from, to }) => (from && to ? [line("path", seat, from, to)] : []));
    this.overlay =
      changes.length > 0 || at
        ? {
            shapes: [...arrows, ...(measured.shapes ?? [])],
            pins: [...(at && pointed ? [pointed] : latest).map(pin), ...(measured.pins ?? [])],
          }
        : undefined;
  }
}
