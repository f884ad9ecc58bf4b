import { fill, h, patch, s } from "../dom";
import {
  between,
  type Card,
  distance,
  middle,
  type Piece,
  type Point,
  plus,
  type Scene,
  type Shape,
  type Sketch,
  sideClass,
  toward,
} from "../scene";
import { around, type Box, box, clearest, grow, overlap, union, within } from "./beside";
import { Camera } from "./camera";
import { drawPiece, movePiece, portrait } from "./models";
import { disc, drawShape, polyline } from "./shapes";
import { drawGround } from "./terrain";

/** Something in HTML that is kept at a point of the table. */
export interface Pin {
  element: HTMLElement;
  at: Point;
}

/** What is drawn over the position: an action in the making, or the last one played. */
export interface Overlay extends Sketch {
  refused?: boolean;
  pins?: Pin[];
}

/** The table: terrain, pieces, their tags, and overlays. It draws, and knows nothing of input. */
export class Board {
  readonly camera = new Camera(() => this.place());
  scene?: Scene;
  /** Has the edges named, as the log and the orders name them. */
  compass = false;
  /** Where the pieces and their tags are on the screen. */
  occupied: Box[] = [];
  /** The proposed pieces that can be dragged one by one, and what can be turned. */
  adjustable: { pieces: Piece[]; pivot?: Sketch["pivot"] } = { pieces: [] };

  private readonly ground = s("g");
  private readonly under = s("g", { "clip-path": "url(#table)" });
  private readonly marks = s("g", { "clip-path": "url(#table)" });
  private readonly pieces = s("g.pieces");
  private readonly lines = s("g");
  private readonly ghosts = s("g");
  private readonly knob = s("g");
  private readonly tape = s("g.tape");
  // Each layer is a picture of its own, so that a drag paints neither the terrain nor the pieces again.
  private readonly layers = [
    this.ground,
    s("g", {}, this.under),
    s("g.world", {}, this.marks, this.pieces),
    s("g.overlay", {}, this.lines, this.ghosts, this.knob, this.tape),
  ];
  private readonly labels = h("div.labels");
  private readonly tagLayer = h("div.tags");
  readonly element = h(
    "div.board",
    {},
    this.layers.map((layer, i) => s(i === 0 ? "svg.ground" : "svg.field", {}, layer)),
    this.tagLayer,
    this.labels,
  );

  private painted = "";
  private highlighted = "";
  private readonly standing = new Map<string, { group: SVGElement; look: string }>();
  private readonly tags = new Map<string, HTMLElement>();
  private readonly pins: Record<"marks" | "overlay" | "tape" | "cursor", Pin[]> = {
    marks: [],
    overlay: [],
    tape: [],
    cursor: [],
  };

  constructor() {
    new ResizeObserver(() => this.camera.resize([this.element.clientWidth, this.element.clientHeight])).observe(
      this.element,
    );
  }

  /** The size of small details, whatever the table's unit. */
  private get grain(): number {
    return this.scene?.grid ? 0.36 : Math.max(...(this.scene?.size ?? [72])) / 72;
  }

  show(scene: Scene): void {
    [this.scene, this.highlighted] = [scene, ""];
    const ground = JSON.stringify([scene.size, scene.ground]);
    if (ground !== this.painted) {
      fill(this.ground, drawGround(scene, this.grain));
      fill(this.marks);
    }
    this.painted = ground;
    this.drawShapes(this.marks, scene.marks);
    this.pin("marks", [...labelsOf(scene.marks), ...coordinates(scene), ...(this.compass ? compassPoints(scene) : [])]);
    this.showPieces(scene.pieces ?? []);
    this.showTags(scene.cards ?? []);
    this.camera.face(scene.size, scene.flipped ?? false);
    this.placeTags();
  }

  private drawShapes(into: Element, shapes: Shape[] = []): void {
    patch(into, shapes, JSON.stringify, (shape) => drawShape(shape, this.scene?.size ?? [0, 0], this.grain));
  }

  private showPieces(pieces: Piece[]): void {
    const gone = new Map(this.standing);
    for (const piece of pieces) {
      const look = lookOf(piece);
      const known = gone.get(piece.id);
      if (known?.look === look) {
        gone.delete(piece.id);
        movePiece(known.group, piece.at, piece.facing);
      } else {
        this.standing.set(piece.id, { group: this.pieces.appendChild(drawPiece(piece)), look });
      }
    }
    for (const [id, { group }] of gone) {
      if (this.standing.get(id)?.group === group) this.standing.delete(id);
      group.removeAttribute("data-piece");
      group.classList.add("fallen");
      setTimeout(() => group.remove(), 1000);
    }
  }

  private showTags(cards: Card[]): void {
    const gone = new Map(this.tags);
    for (const card of cards.filter((card) => (card.at ?? card.aside) && card.tag)) {
      const tag = this.tags.get(card.id) ?? this.tagLayer.appendChild(h("div", { "data-card": card.id }));
      const strength = h("i.strength");
      strength.style.width = `${100 * card.strength}%`;
      tag.className = `tag ${sideClass(card.seat)} ${this.tags.has(card.id) ? "" : "new"} ${card.aside ? "aside" : ""}`;
      const states = (card.states ?? []).map((state) =>
        h(state.bad ? "b.bad" : "b", { "data-term": state.name }, state.name),
      );
      fill(tag, card.aside && portrait(card.model, card.seat), h("span", {}, card.tag, strength), states);
      this.tags.set(card.id, tag);
      gone.delete(card.id);
    }
    for (const [id, tag] of gone) {
      tag.remove();
      this.tags.delete(id);
    }
  }

  /** Picks out the selected card's pieces, those that can act, and those that can be picked. */
  highlight(selected: string, ready: string[] = [], targets: string[] = []): void {
    const key = JSON.stringify([selected, ready, targets]);
    if (key === this.highlighted) return;
    this.highlighted = key;
    const mark = (element: Element | undefined, card: string) => {
      element?.classList.toggle("selected", card === selected);
      element?.classList.toggle("ready", ready.includes(card));
    };
    for (const piece of this.scene?.pieces ?? []) {
      mark(this.standing.get(piece.id)?.group, piece.card);
      this.standing.get(piece.id)?.group.classList.toggle("target", targets.includes(piece.id));
    }
    for (const [card, tag] of this.tags) mark(tag, card);
  }

  overlay({ shapes = [], ghosts = [], loose, pivot, refused = false, pins = [] }: Overlay): void {
    this.adjustable = { pieces: loose ? ghosts : [], pivot };
    const isArea = (shape: Shape) => shape.form !== "line";
    this.drawShapes(this.under, shapes.filter(isArea));
    this.drawShapes(
      this.lines,
      shapes.filter((shape) => !isArea(shape)),
    );
    patch(this.ghosts, ghosts, (proposed) => `${proposed.id} ${lookOf(proposed)}`, drawProposed);
    for (const [i, { at, facing }] of ghosts.entries()) movePiece(this.ghosts.children[i] as SVGElement, at, facing);
    fill(this.knob, pivot && this.handle(pivot));
    this.element.classList.toggle("refused", refused);
    this.tagLayer.classList.toggle("proposing", ghosts.length > 0);
    this.pin("overlay", [...labelsOf(shapes), ...pins]);
  }

  private handle({ at, facing, arm }: NonNullable<Sketch["pivot"]>): SVGElement {
    const pixel = 1 / this.camera.scale;
    const knob = toward(at, facing, arm + 14 * pixel);
    const grip = s(
      "g.knob",
      { "data-handle": "turn" },
      s("path.grip", { d: disc(knob, 16 * pixel) }),
      s("path", { d: disc(knob, 7 * pixel) }),
    );
    return s("g.pivot", {}, s("path.arm", { d: polyline([at, knob]) }), grip);
  }

  /** Lays the tape measure between two points, or takes it up. */
  measure(from?: Point, to?: Point): void {
    fill(
      this.tape,
      from && to && [s("path.shade", { d: polyline([from, to]) }), s("path", { d: polyline([from, to]) })],
    );
    this.pin(
      "tape",
      from && to ? [{ element: h("span.label.length", {}, this.length(from, to)), at: between(from, to, 0.5) }] : [],
    );
  }

  private length(from: Point, to: Point): string {
    const squares = (axis: 0 | 1) => Math.abs(Math.floor(from[axis]) - Math.floor(to[axis]));
    return `${this.scene?.grid ? Math.max(squares(0), squares(1)) : distance(from, to).toFixed(1)}${this.scene?.unit}`;
  }

  pin(group: keyof Board["pins"], pins: Pin[]): void {
    // One that stays is left in place, or a click on it could be lost.
    for (const { element } of this.pins[group]) if (!pins.some((pin) => pin.element === element)) element.remove();
    this.labels.append(...pins.map((pin) => pin.element).filter((element) => !element.parentNode));
    this.pins[group] = pins;
    for (const { element, at } of pins) moveTo(element, this.camera.toScreen(at));
  }

  private place(): void {
    if (!this.camera.ready) return;
    for (const layer of this.layers) layer.setAttribute("transform", this.camera.matrix);
    for (const { element, at } of Object.values(this.pins).flat()) moveTo(element, this.camera.toScreen(at));
    // Tags glide with their units, but must keep up with the camera.
    this.tagLayer.classList.add("still");
    this.placeTags();
    this.tagLayer.getBoundingClientRect();
    this.tagLayer.classList.remove("still");
    this.element.dispatchEvent(new Event("camera"));
  }

  /** Puts each tag beside its unit. */
  private placeTags(): void {
    if (!this.camera.ready) return;
    const taken = (this.scene?.pieces ?? []).map((piece) => ({ card: piece.card, box: this.bounds(piece) }));
    const sized = [...this.tags].map(([card, tag]) => ({
      card,
      tag,
      size: [tag.offsetWidth, tag.offsetHeight] as Point,
    }));
    const screen = box([0, 0], this.camera.screen);
    const boxes = taken.map((other) => other.box);
    for (const { card, tag, size } of sized) {
      const aside = this.scene?.cards?.find(({ id }) => id === card)?.aside;
      const own = taken.filter((other) => other.card === card).map((other) => other.box);
      const places = aside ? asidePlaces(this.camera.toScreen(aside), size, screen) : tagPlaces(own, size);
      if (places.length === 0) continue;
      const place = clearest(places, screen, boxes);
      boxes.push(place);
      moveTo(tag, [place.left, place.top]);
    }
    this.occupied = boxes;
  }

  /** Returns where a box covers least, as near as it can be to a gap away from some points of the table. */
  clearOf(points: Point[], gap: number, size: Point): Point {
    const screen = grow(box([0, 0], this.camera.screen), -8);
    const concerned = points.map((at) => grow(box(this.camera.toScreen(at), [0, 0]), gap));
    const centre = concerned.length > 0 ? union(concerned) : box([screen.right / 2, screen.bottom], [0, 0]);
    const places = [0, 70, 140, 280, 560].flatMap((further) => around(grow(centre, further), size));
    const { left, top } = clearest(
      places.map((place) => within(place, screen)),
      screen,
      [...this.occupied, ...concerned],
    );
    return [left, top];
  }

  /** Returns a corner of the screen in which a box would cover no piece or tag, if there is one. */
  freeCorner(size: Point): Point | undefined {
    const [right, bottom] = [this.camera.screen[0] - size[0] - 8, this.camera.screen[1] - size[1] - 8];
    const corners: Point[] = [
      [8, 8],
      [right, 8],
      [right, bottom],
      [8, bottom],
    ];
    return corners.find((corner) => this.occupied.every((other) => overlap(box(corner, size), other) === 0));
  }

  private bounds({ at, facing, width, depth }: Piece): Box {
    const [cos, sin] = toward([0, 0], facing, 1).map(Math.abs) as Point;
    const size: Point = depth ? [depth * cos + width * sin, depth * sin + width * cos] : [width, width];
    const [w, tall] = [size[0] * this.camera.scale, size[1] * this.camera.scale];
    return box(plus(this.camera.toScreen(at), [-w / 2, -tall / 2]), [w, tall]);
  }
}

/** How many of a unit's pieces its tag may hang from. */
const mostAnchors = 6;

/** Lists the places for a unit's tag, each of which touches one of its pieces, the middle ones first. */
function tagPlaces(pieces: Box[], size: Point): Box[] {
  const centreOf = ({ left, top, right, bottom }: Box): Point => [(left + right) / 2, (top + bottom) / 2];
  const centre = middle(pieces.map(centreOf));
  return pieces
    .toSorted((a, b) => distance(centreOf(a), centre) - distance(centreOf(b), centre))
    .slice(0, mostAnchors)
    .flatMap((piece) => around(grow(piece, 2), size));
}

/** Lists the places for the tag of a unit that waits off the table, in a column by its point. */
const asidePlaces = ([x, y]: Point, size: Point, screen: Box): Box[] =>
  [0, 1, -1, 2, -2, 3, -3].map((row) => within(box([x - size[0] / 2, y + row * (size[1] + 3)], size), screen));

const lookOf = (piece: Piece): string => [piece.seat, piece.model, piece.width, piece.depth, piece.leader].join();

function drawProposed(proposed: Piece): SVGElement {
  const group = drawPiece(proposed);
  group.classList.add("proposed");
  group.dataset.proposed = proposed.id;
  group.removeAttribute("data-piece");
  return group;
}

function moveTo(element: HTMLElement, [x, y]: Point): void {
  element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
}

function labelsOf(shapes: Shape[] = []): Pin[] {
  return shapes
    .filter((shape) => shape.label)
    .map((shape) => ({
      element: h(`span.label.${shape.style}.${shape.form}`, {}, shape.label),
      at: middle(shape.points),
    }));
}

function compassPoints({ grid, size: [width, height] }: Scene): Pin[] {
  const places: Record<string, Point> = {
    north: [width / 9, height],
    south: [width - width / 9, 0],
    west: [0, height / 2],
    east: [width, height / 2],
  };
  return grid
    ? []
    : Object.entries(places).map(([name, at]) => ({ element: h(`span.label.compass.${name}`, {}, name), at }));
}

/** Returns the letters and numbers round a grid. */
function coordinates({ grid, size: [width, height] }: Scene): Pin[] {
  const pin = (text: string, at: Point) => ({ element: h("span.label.edge", {}, text), at });
  const letters = (x: number): string =>
    (x < 26 ? "" : letters(Math.floor(x / 26) - 1)) + String.fromCharCode(97 + (x % 26));
  if (!grid) return [];
  return [
    ...Array.from({ length: width }, (_, x) => pin(letters(x), [x + 0.5, -0.25])),
    ...Array.from({ length: height }, (_, y) => pin(String(y + 1), [-0.3, y + 0.5])),
  ];
}
