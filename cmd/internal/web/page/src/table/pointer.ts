// Turns a mouse, a pen or fingers on the board into clicks, drags, panning, zooming and measuring.

import { isEcho } from "../clicks";
import { between, distance, minus, type Point } from "../scene";
import type { Board } from "./board";

/** A place on the table, and what lies there. */
export interface Spot {
  at: Point;
  piece: string;
  card: string;
  /** Set if it is on the piece itself, and not just near it. */
  direct?: boolean;
  proposed: string;
  handle: string;
}

/** Whoever acts on the table. */
export interface PointerHandler {
  click(spot: Spot): void;
  /** The spot is nothing once the pointer has left. It may be that of the keyboard's cursor. */
  hover?(spot?: Spot, byKey?: boolean): void;
  /** Returns what follows a drag from a spot, or nothing if the drag is to pan. */
  grab?(spot: Spot): ((to: Spot, dropped: boolean) => void) | undefined;
}

/** How many pixels a press may wander and still be a click, and how near a small piece counts as on it. */
const slop = 5;
const nearMiss = 12;

export class Pointer {
  measuring = false;
  private readonly down = new Map<number, Point>();
  private press?: { pixel: Point; spot: Spot; button: number; measures: boolean };
  private drag?: (to: Spot, dropped: boolean) => void;
  private moved = false;
  /** Where a finger has just tapped. It is acted on with its click, as only that tells a second tap from a first. */
  private clicked?: Spot;

  constructor(
    private readonly board: Board,
    public handler: PointerHandler,
  ) {
    const { element, camera } = board;
    element.addEventListener("pointerdown", (event) => this.start(event));
    element.addEventListener("pointermove", (event) => this.move(event));
    element.addEventListener("pointerup", (event) => this.end(event));
    element.addEventListener("pointercancel", (event) => this.end(event));
    element.addEventListener("click", () => {
      const spot = this.clicked;
      this.clicked = undefined;
      if (spot) this.handler.click(spot);
    });
    element.addEventListener("pointerleave", () => this.handler.hover?.());
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      camera.magnify(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), this.pixel(event));
    });
  }

  private pixel(event: MouseEvent): Point {
    const { left, top } = this.board.element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  private spot(event: PointerEvent): Spot {
    const { camera, scene } = this.board;
    const at = camera.toTable(this.pixel(event));
    const stack = document.elementsFromPoint(event.clientX, event.clientY);
    const found = (name: string) =>
      stack.map((e) => e.closest(`[data-${name}]`)?.getAttribute(`data-${name}`)).find(Boolean) ?? "";
    const [hit, tag, pieces] = [found("piece"), found("card"), scene?.pieces ?? []];
    const nearest = pieces.toSorted((a, b) => distance(a.at, at) - distance(b.at, at))[0];
    const near = nearest && !tag && distance(nearest.at, at) * camera.scale < nearMiss ? nearest : undefined;
    const piece = pieces.find((piece) => piece.id === hit) ?? near;
    if (this.down.size === 0) this.board.element.title = piece || tag ? "" : found("label");
    return {
      at,
      piece: piece?.id ?? "",
      card: piece?.card ?? tag,
      direct: hit !== "",
      proposed: found("proposed"),
      handle: found("handle"),
    };
  }

  /** Is spot for a point of the table, without the cost of asking the browser what lies there. */
  spotAt(at: Point): Spot {
    const piece = this.board.scene?.pieces?.find((piece) => distance(piece.at, at) < (piece.depth ?? piece.width) / 2);
    return { at, piece: piece?.id ?? "", card: piece?.card ?? "", direct: !!piece, proposed: "", handle: "" };
  }

  private start(event: PointerEvent): void {
    this.board.element.setPointerCapture(event.pointerId);
    this.down.set(event.pointerId, this.pixel(event));
    this.board.measure();
    this.clicked = undefined;
    const press = {
      pixel: this.pixel(event),
      spot: this.spot(event),
      button: event.button,
      measures: this.measuring || event.shiftKey,
    };
    // A second finger makes a pinch of whatever the first began.
    [this.press, this.drag, this.moved] = [this.down.size === 1 ? press : undefined, undefined, this.down.size > 1];
  }

  private move(event: PointerEvent): void {
    const [last, now] = [this.down.get(event.pointerId), this.pixel(event)];
    if (!last) {
      if (!this.measuring) this.handler.hover?.(this.spot(event));
      return;
    }
    if (!this.moved && this.press) {
      if (distance(now, this.press.pixel) < slop) return;
      this.moved = true;
      this.drag = this.begin(this.press);
    }
    const other = [...this.down].find(([id]) => id !== event.pointerId)?.[1];
    this.down.set(event.pointerId, now);
    if (this.drag) {
      this.drag(this.spotAt(this.board.camera.toTable(now)), false);
    } else if (other) {
      this.board.camera.pan(minus(between(now, other, 0.5), between(last, other, 0.5)));
      this.board.camera.magnify(distance(now, other) / Math.max(distance(last, other), 1), between(now, other, 0.5));
    } else {
      this.board.camera.pan(minus(now, last));
    }
  }

  private begin({ spot, button, measures }: NonNullable<Pointer["press"]>): Pointer["drag"] {
    if (button !== 0) return undefined;
    return measures ? (to) => this.board.measure(spot.at, to.at) : this.handler.grab?.(spot);
  }

  private end(event: PointerEvent): void {
    this.down.delete(event.pointerId);
    if (event.type === "pointerup") {
      if (this.drag) this.drag(this.spot(event), true);
      else if (!this.moved && this.press?.button === 0 && !this.press.measures) {
        if (event.pointerType === "touch") this.clicked = this.press.spot;
        else if (!isEcho()) this.handler.click(this.press.spot);
      }
    }
    this.press = this.drag = undefined;
  }
}
