// Plays at the table without a pointer: the keys move a cursor, which clicks where it stands.

import { h } from "../dom";
import { middle, type Point, plus } from "../scene";
import type { Board } from "./board";
import type { Pointer } from "./pointer";

export const keyHelp =
  "Arrows move the cursor, and Space clicks there. N picks the next unit, T aims at the next enemy, " +
  "O goes to the next objective. Enter confirms.";

const arrows: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** An arrow goes so many to the table's width, or one square. With Shift it goes so many times as far. */
const [stepsAcross, stride] = [72, 5];

export class Keyboard {
  private readonly cursor = h("i.crosshair");
  private at?: Point;
  private presses = { t: 0, o: 0 };

  constructor(
    private readonly board: Board,
    private readonly pointer: Pointer,
    private readonly select: (card: string) => void,
  ) {
    Object.assign(board.element, { tabIndex: 0, role: "application", ariaLabel: `The table. ${keyHelp}` });
  }

  /** Takes the cursor up, so that it starts from the next unit that is picked. */
  reset(): void {
    [this.at, this.presses] = [undefined, { t: 0, o: 0 }];
    this.board.pin("cursor", []);
  }

  /** Acts on a key, given the selected card and the pieces that it can target, and reports whether it was one of its own. */
  press({ key, shiftKey, target }: KeyboardEvent, selected: string, targets: string[]): boolean {
    const { scene, element } = this.board;
    if (!scene) return false;
    const home = scene.cards?.find(({ id }) => id === selected)?.at;
    const zone = scene.marks?.find(({ style, seat }) => style === "zone" && seat === this.seatOf(selected));
    const from = this.at ?? home ?? middle(zone?.points ?? [[0, 0], scene.size]);
    const arrow = arrows[key];
    if (arrow) {
      const step = (scene.grid ? 1 : scene.size[0] / stepsAcross) * (shiftKey ? stride : 1) * (scene.flipped ? -1 : 1);
      this.moveTo(plus(from, [arrow[0] * step, arrow[1] * step]));
    } else if (key === " " && target === element) {
      this.pointer.handler.click(this.pointer.spotAt(from));
    } else if (key === "n") {
      const ready = scene.decision?.ready ?? [];
      this.reset();
      this.select(ready[(ready.indexOf(selected) + 1) % ready.length] ?? "");
    } else if (key === "t") {
      const enemies = (scene.cards ?? []).flatMap(
        (card) =>
          scene.pieces?.filter((piece) => piece.card === card.id && targets.includes(piece.id)).slice(0, 1) ?? [],
      );
      this.visit(
        enemies.map(({ at }) => at),
        this.presses.t++,
      );
    } else if (key === "o") {
      const objectives = (scene.marks ?? []).filter(({ style }) => style === "objective");
      this.visit(
        objectives.flatMap(({ points }) => points.slice(0, 1)),
        this.presses.o++,
      );
    } else {
      return false;
    }
    element.focus({ preventScroll: true });
    return true;
  }

  private seatOf(card: string): number | undefined {
    return this.board.scene?.cards?.find(({ id }) => id === card)?.seat;
  }

  private visit(places: Point[], turn: number): void {
    const at = places[turn % places.length];
    if (at) this.moveTo(at);
  }

  private moveTo([x, y]: Point): void {
    const [width, height] = this.board.scene?.size ?? [0, 0];
    this.at = [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), height)];
    this.board.camera.reveal(this.at);
    this.board.pin("cursor", [{ element: this.cursor, at: this.at }]);
    this.pointer.handler.hover?.(this.pointer.spotAt(this.at), true);
  }
}
