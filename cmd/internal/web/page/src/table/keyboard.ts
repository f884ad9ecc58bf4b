// Plays at the table without a pointer: the keys move a cursor, which clicks where it stands.

import { h } from "../dom";
import { middle, type Point, plus, toward } from "../scene";
import type { Board } from "./board";
import type { Pointer, Spot } from "./pointer";

export const keyHelp =
  "Arrows move the cursor, and Space clicks there. N picks the next unit, T aims at the next enemy, " +
  "O goes to the next objective. Q and E turn, and M takes up the next model. Enter confirms.";

const arrows: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const turns: Record<string, number> = { q: 1, e: -1 };

/** An arrow goes so many to the table's width, or one square. With Shift it goes so many times as far. */
const [stepsAcross, stride] = [72, 5];

/** A model that is carried goes this share of that. */
const carriedShare = 0.5;

/** A key turns by so many degrees, or with Shift by one. */
const turnStep = 15;

/** The knob is put so far from its pivot that rounding its place does not change the angle. */
const turningArm = 20;

export class Keyboard {
  private readonly cursor = h("i.crosshair");
  private at?: Point;
  private presses = { t: 0, o: 0, m: 0 };
  /** Moves the model that has been taken up, which the arrows then carry. */
  private carry?: (to: Spot, dropped: boolean) => void;
  /** The facing that the keys have last asked for, which the table may not show yet. */
  private facing?: number;

  constructor(
    private readonly board: Board,
    private readonly pointer: Pointer,
    private readonly select: (card: string) => void,
  ) {
    Object.assign(board.element, { tabIndex: 0, role: "application", ariaLabel: `The table. ${keyHelp}` });
    // A click may change the unit or the tool, and with them what the keys were adjusting.
    board.element.addEventListener("blur", () => this.letGo());
    board.element.addEventListener("pointerdown", () => this.letGo());
  }

  /** Takes the cursor up, so that it starts from the next unit that is picked. */
  reset(): void {
    [this.at, this.presses] = [undefined, { t: 0, o: 0, m: 0 }];
    this.letGo();
    this.board.pin("cursor", []);
  }

  private letGo(): void {
    this.carry = this.facing = undefined;
  }

  /** Acts on a key, given the selected card and the pieces that it can target, and reports whether it was one of its own. */
  press({ key, shiftKey, target }: KeyboardEvent, selected: string, targets: string[]): boolean {
    const { scene, element } = this.board;
    if (!scene) return false;
    const home = scene.cards?.find(({ id }) => id === selected)?.at;
    const zone = scene.marks?.find(({ style, seat }) => style === "zone" && seat === this.seatOf(selected));
    const from = this.at ?? home ?? middle(zone?.points ?? [[0, 0], scene.size]);
    const arrow = arrows[key];
    const turn = turns[key.toLowerCase()];
    if (key === "Shift") return false;
    if (!arrow && key !== "m") this.carry = undefined;
    if (!turn) this.facing = undefined;
    if (turn) {
      this.turn(turn * (shiftKey ? 1 : turnStep));
    } else if (key === "m") {
      this.takeUp();
    } else if (arrow) {
      const step = (scene.grid ? 1 : scene.size[0] / stepsAcross) * (shiftKey ? stride : 1) * (scene.flipped ? -1 : 1);
      const share = this.carry && !scene.grid ? carriedShare : 1;
      this.moveTo(plus(from, [arrow[0] * step * share, arrow[1] * step * share]));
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

  /** Drags the turning knob anticlockwise. */
  private turn(degrees: number): void {
    const { pivot } = this.board.adjustable;
    if (!pivot) return;
    this.facing = (this.facing ?? pivot.facing) + degrees;
    const knob = { ...this.pointer.spotAt(toward(pivot.at, this.facing, turningArm)), handle: "turn" };
    this.pointer.handler.grab?.(knob)?.(knob, true);
  }

  /** Takes up the next of the models that can be placed one by one. */
  private takeUp(): void {
    const { pieces } = this.board.adjustable;
    const piece = pieces[this.presses.m++ % pieces.length];
    if (!piece) return;
    this.pointer.handler.hover?.();
    this.showCursor(piece.at);
    this.carry = this.pointer.handler.grab?.({ ...this.pointer.spotAt(piece.at), proposed: piece.id });
  }

  private seatOf(card: string): number | undefined {
    return this.board.scene?.cards?.find(({ id }) => id === card)?.seat;
  }

  private visit(places: Point[], turn: number): void {
    const at = places[turn % places.length];
    if (at) this.moveTo(at);
  }

  private moveTo(point: Point): void {
    const spot = this.pointer.spotAt(this.showCursor(point));
    if (this.carry) this.carry(spot, true);
    else this.pointer.handler.hover?.(spot, true);
  }

  /** Puts the cursor at the nearest point of the table, and returns that. */
  private showCursor([x, y]: Point): Point {
    const [width, height] = this.board.scene?.size ?? [0, 0];
    this.at = [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), height)];
    this.board.camera.reveal(this.at);
    this.board.pin("cursor", [{ element: this.cursor, at: this.at }]);
    return this.at;
  }
}
