// The coach's options, as cards and on the table.

import type { Advice } from "../api";
import { type Child, h } from "../dom";
import { percent } from "../figures";
import { middle, type Point, type Scene } from "../scene";
import { around, box, clearest, grow } from "../table/beside";
import type { Board, Overlay, Pin } from "../table/board";

/** Returns the contents of an option's card. */
export function drawAdvice({ words, chance, reasons }: Advice, rank: Child): Child {
  return [
    h("span.rank", {}, rank),
    h("span.what", {}, h("strong", {}, words), h("small", {}, reasons?.join("; "))),
    h("span.chance", {}, percent(chance), h("small", {}, "to win")),
  ];
}

/** Returns where an action happens: where its pieces end, where it strikes, or where its unit stands. */
function site({ trace }: Advice, scene: Scene): Point | undefined {
  if (trace?.ghosts?.length) return middle(trace.ghosts.map((proposed) => proposed.at));
  const struck = trace?.shapes?.find((shape) => ["blast", "shot", "path"].includes(shape.style));
  return struck?.points.at(-1) ?? scene.cards?.find((card) => card.id === trace?.card)?.at;
}

const flagSize: Point = [70, 26];

/** Draws options together, each with a flag that is set clear of the others. */
export function overlayOf(options: Advice[], flags: HTMLElement[], { scene, camera, occupied }: Board): Overlay {
  const pins: Pin[] = [];
  const taken = [...occupied];
  for (const [i, option] of options.entries()) {
    const [at, element] = [scene && site(option, scene), flags[i]];
    if (!at || !element) continue;
    const pixel = camera.toScreen(at);
    const place = clearest(around(grow(box(pixel, [0, 0]), 18), flagSize), box([0, 0], camera.screen), taken);
    element.style.transform = `translate(${place.left - pixel[0]}px, ${place.top - pixel[1]}px)`;
    // To cover a flag is far worse than to cover a tag.
    taken.push(...Array(5).fill(place));
    pins.unshift({ element, at });
  }
  return {
    shapes: options.flatMap(({ trace }) => trace?.shapes ?? []),
    ghosts: options.flatMap(({ trace }) => trace?.ghosts ?? []),
    pins,
  };
}
