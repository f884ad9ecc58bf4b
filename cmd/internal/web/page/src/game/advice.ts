// The coach's options, as cards and on the table.

import type { Advice } from "../api";
import { type Child, h } from "../dom";
import { distance, middle, type Point, type Scene } from "../scene";
import type { Overlay, Pin } from "../table/board";
import { percent } from "./bubble";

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
  if (trace?.ghosts?.length) return middle(trace.ghosts.map((ghost) => ghost.at));
  const struck = trace?.shapes?.find((shape) => ["blast", "shot", "path"].includes(shape.style));
  return struck?.points.at(-1) ?? scene.cards?.find((card) => card.id === trace?.card)?.at;
}

/** Draws options together, each with a flag that is set clear of the others. */
export function overlayOf(options: Advice[], flags: HTMLElement[], scene: Scene): Overlay {
  const pins: Pin[] = [];
  for (const [i, option] of options.entries()) {
    const [at, element] = [site(option, scene), flags[i]];
    if (!at || !element) continue;
    const crowd = pins.filter((pin) => distance(pin.at, at) < scene.size[0] / 12).length;
    const high = (scene.flipped ? at[1] : scene.size[1] - at[1]) < scene.size[1] / 10;
    element.classList.add((high ? ["below", "beside"] : ["above", "below", "beside"])[crowd] ?? "above");
    pins.push({ element, at });
  }
  return {
    shapes: options.flatMap(({ trace }) => trace?.shapes ?? []),
    ghosts: options.flatMap(({ trace }) => trace?.ghosts ?? []),
    pins,
  };
}
