import { reasonOf } from "../api";
import { type Child, fill, h } from "../dom";
import { actionButton } from "../game/buttons";
import { readMeasure } from "../measures";
import { bearing, degrees, minus, type Piece, type Point, plus } from "../scene";
import type { Board } from "../table/board";
import type { PointerHandler, Spot } from "../table/pointer";
import { offsets } from "./sheet";

/** Lets the player drag a piece to where it really stands, or type its measurements. */
export class Correction implements PointerHandler {
  private readonly form = h("div.orders");
  private proposed?: Piece;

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
      h(
        "div.row.tray",
        {},
        this.form,
        h("div.orders", {}, actionButton("button.finish", "Back to the game", this.finish)),
      ),
    ];
  }

  click(spot: Spot): void {
    if (spot.piece) this.take(spot.piece);
    else if (!spot.proposed && !spot.handle) this.move({ at: spot.at });
  }

  grab(spot: Spot): ((to: Spot) => void) | undefined {
    if (spot.handle) return (to) => this.move({ facing: degrees(bearing(this.proposed?.at ?? to.at, to.at)) });
    if (!spot.proposed && !spot.piece) return undefined;
    if (!spot.proposed) this.take(spot.piece);
    const from = this.proposed?.at ?? spot.at;
    return (to) => this.move({ at: plus(from, minus(to.at, spot.at)) });
  }

  confirm(): void {
    const { proposed } = this;
    const readable = [...this.form.querySelectorAll("input")].every((input) => input.reportValidity());
    if (!proposed || !readable) return;
    const turned = this.board.scene?.pieces?.find(({ id }) => id === proposed.id)?.facing !== proposed.facing;
    this.place(`place ${proposed.id} ${proposed.at}${turned ? ` ${proposed.facing}` : ""}`);
  }

  private take(id: string): void {
    this.proposed = this.board.scene?.pieces?.find((piece) => piece.id === id);
    this.move({});
  }

  private move(change: Partial<Piece>, typed = false): void {
    if (!this.proposed) return;
    const snap = (n: number) => (this.board.scene?.grid ? Math.floor(n) + 0.5 : +n.toFixed(1));
    this.proposed = { ...this.proposed, ...change, at: (change.at ?? this.proposed.at).map(snap) as Point };
    this.drawProposed();
    if (!typed) this.drawForm();
  }

  private draw(): void {
    this.drawProposed();
    this.drawForm();
  }

  private drawProposed(): void {
    const { proposed, board } = this;
    const pivot =
      proposed && !board.scene?.grid
        ? { at: proposed.at, facing: proposed.facing, arm: (proposed.depth ?? proposed.width) / 2 + 1 }
        : undefined;
    board.overlay(proposed && board.scene ? { ...offsets(proposed.at, board.scene), ghosts: [proposed], pivot } : {});
    board.highlight(proposed?.card ?? "");
  }

  private drawForm(): void {
    const { proposed } = this;
    const { size = [0, 0], grid, unit = "" } = this.board.scene ?? {};
    if (!proposed) return;
    const field = (axis: 0 | 1, edges: string[]) => {
      const far = proposed.at[axis] > size[axis] / 2;
      const flip = (n: number) => +(far ? size[axis] - n : n).toFixed(1);
      const input = h("input", { name: edges[0], size: 6, autocomplete: "off", value: flip(proposed.at[axis]) });
      input.addEventListener("input", () => {
        try {
          const to = flip(readMeasure(input.value, unit.trim()));
          input.setCustomValidity("");
          this.move({ at: (this.proposed ?? proposed).at.with(axis, to) as Point }, true);
        } catch (error) {
          input.setCustomValidity(reasonOf(error));
        }
      });
      input.addEventListener("keydown", (event) => event.key === "Enter" && this.confirm());
      return h("label", {}, input, ` from ${edges[Number(far)]}`);
    };
    fill(
      this.form,
      h("strong", {}, `Model ${proposed.id}`),
      !grid && [field(0, ["west", "east"]), field(1, ["south", "north"])],
      actionButton("button.primary.place", "It stands here", () => this.confirm()),
    );
  }
}
