import { type Child, fill, h } from "../dom";
import { actionButton } from "../game/orders";
import { bearing, degrees, minus, type Piece, type Point, plus } from "../scene";
import type { Board } from "../table/board";
import type { Hand, Spot } from "../table/pointer";
import { offsets } from "./sheet";

/** Lets the player drag a piece to where it really stands, or type its measurements. */
export class Correction implements Hand {
  private readonly form = h("div.orders");
  private ghost?: Piece;

  constructor(
    private readonly board: Board,
    private readonly place: (action: string) => void,
    private readonly finish: () => void,
  ) {}

  bar(): Child {
    this.draw();
    return [
      h(
        "p.prompt",
        {},
        h("strong", {}, "Correct the table"),
        "Drag a model of either side to where it really stands, or click it and type its place.",
      ),
      h("div.row.tray", {}, this.form, h("div.orders", {}, actionButton("button.finish", "Back to the game", this.finish))),
    ];
  }

  click(spot: Spot): void {
    if (spot.piece) this.take(spot.piece);
    else if (!spot.ghost && !spot.handle) this.move({ at: spot.at });
  }

  grab(spot: Spot): ((to: Spot) => void) | undefined {
    if (spot.handle) return (to) => this.move({ facing: degrees(bearing(this.ghost?.at ?? to.at, to.at)) });
    if (!spot.ghost && !spot.piece) return undefined;
    if (!spot.ghost) this.take(spot.piece);
    const from = this.ghost?.at ?? spot.at;
    return (to) => this.move({ at: plus(from, minus(to.at, spot.at)) });
  }

  confirm(): void {
    const { ghost } = this;
    if (!ghost) return;
    const turned = this.board.scene?.pieces?.find(({ id }) => id === ghost.id)?.facing !== ghost.facing;
    this.place(`place ${ghost.id} ${ghost.at}${turned ? ` ${ghost.facing}` : ""}`);
  }

  private take(id: string): void {
    this.ghost = this.board.scene?.pieces?.find((piece) => piece.id === id);
    this.move({});
  }

  private move(change: Partial<Piece>, typed = false): void {
    if (!this.ghost) return;
    const snap = (n: number) => (this.board.scene?.grid ? Math.floor(n) + 0.5 : +n.toFixed(1));
    this.ghost = { ...this.ghost, ...change, at: (change.at ?? this.ghost.at).map(snap) as Point };
    this.drawGhost();
    if (!typed) this.drawForm();
  }

  private draw(): void {
    this.drawGhost();
    this.drawForm();
  }

  private drawGhost(): void {
    const { ghost, board } = this;
    const pivot =
      ghost && !board.scene?.grid ? { at: ghost.at, facing: ghost.facing, arm: (ghost.depth ?? ghost.width) / 2 + 1 } : undefined;
    board.overlay(ghost && board.scene ? { ...offsets(ghost.at, board.scene), ghosts: [ghost], pivot } : {});
    board.highlight(ghost?.card ?? "");
  }

  private drawForm(): void {
    const { ghost } = this;
    const { size = [0, 0], grid } = this.board.scene ?? {};
    if (!ghost) return;
    const field = (axis: 0 | 1, edges: string[]) => {
      const far = ghost.at[axis] > size[axis] / 2;
      const flip = (n: number) => +(far ? size[axis] - n : n).toFixed(1);
      const input = h("input", { type: "number", step: 0.1, min: 0, max: size[axis], value: flip(ghost.at[axis]) });
      const change = () => this.move({ at: (this.ghost ?? ghost).at.with(axis, flip(input.valueAsNumber)) as Point }, true);
      input.addEventListener("input", () => Number.isFinite(input.valueAsNumber) && change());
      input.addEventListener("keydown", (event) => event.key === "Enter" && this.confirm());
      return h("label", {}, input, ` from ${edges[Number(far)]}`);
    };
    fill(
      this.form,
      h("strong", {}, `Model ${ghost.id}`),
      !grid && [field(0, ["west", "east"]), field(1, ["south", "north"])],
      actionButton("button.primary.place", "It stands here", () => this.confirm()),
    );
  }
}
