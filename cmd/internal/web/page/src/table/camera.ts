import { between, type Point } from "../scene";

const margin = 16;
const closest = 10;

/** Maps the table, whose y grows upwards, to the pixels of the board. */
export class Camera {
  private size: Point = [1, 1];
  /** The board's size in pixels, which is nothing until it is shown. */
  screen: Point = [0, 0];
  private flipped = false;
  /** The point of the table at the middle of the screen. */
  private centre: Point = [0, 0];
  private zoom = 1;

  constructor(private readonly moved: () => void) {}

  get ready(): boolean {
    return this.screen[0] > 0;
  }

  /** Pixels to a unit of the table. */
  get scale(): number {
    const fit = Math.min((this.screen[0] - 2 * margin) / this.size[0], (this.screen[1] - 2 * margin) / this.size[1]);
    return this.zoom * Math.max(fit, 0.01);
  }

  private get across(): number {
    return this.flipped ? -this.scale : this.scale;
  }

  get matrix(): string {
    return `matrix(${this.across} 0 0 ${-this.across} ${this.toScreen([0, 0]).join(" ")})`;
  }

  toScreen([x, y]: Point): Point {
    return [
      this.screen[0] / 2 + (x - this.centre[0]) * this.across,
      this.screen[1] / 2 - (y - this.centre[1]) * this.across,
    ];
  }

  toTable([x, y]: Point): Point {
    return [
      this.centre[0] + (x - this.screen[0] / 2) / this.across,
      this.centre[1] - (y - this.screen[1] / 2) / this.across,
    ];
  }

  resize(screen: Point): void {
    if (String(screen) === String(this.screen)) return;
    this.screen = screen;
    this.settle();
  }

  /** Shows a table, and keeps the view if it is the same one. */
  face(size: Point, flipped: boolean): void {
    if (String(size) === String(this.size) && flipped === this.flipped) return;
    [this.size, this.flipped] = [size, flipped];
    this.fit();
  }

  fit(): void {
    this.zoom = 1;
    this.settle();
  }

  pan([x, y]: Point): void {
    this.centre = [this.centre[0] - x / this.across, this.centre[1] + y / this.across];
    this.settle();
  }

  /** Zooms so that what is at a pixel stays there. */
  magnify(factor: number, about: Point = [this.screen[0] / 2, this.screen[1] / 2]): void {
    const zoom = Math.min(Math.max(this.zoom * factor, 1), closest);
    this.centre = between(this.toTable(about), this.centre, this.zoom / zoom);
    this.zoom = zoom;
    this.settle();
  }

  /** Brings a point into view, if it is out of it. */
  reveal(point: Point): void {
    const [x, y] = this.toScreen(point);
    if (x >= 0 && y >= 0 && x <= this.screen[0] && y <= this.screen[1]) return;
    this.centre = point;
    this.settle();
  }

  /** Keeps the table on the screen. */
  private settle(): void {
    const within = (axis: 0 | 1) => {
      const seen = this.screen[axis] / 2 - (this.zoom > 1 ? 5 : 1) * margin;
      const slack = Math.max(this.size[axis] / 2 - seen / this.scale, 0);
      return Math.min(Math.max(this.centre[axis], this.size[axis] / 2 - slack), this.size[axis] / 2 + slack);
    };
    this.centre = [within(0), within(1)];
    this.moved();
  }
}
