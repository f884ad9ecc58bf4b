// Scenarios and armies: the built-in ones, files, and those that the player has made.

import { report } from "./api";
import { chooser, heading } from "./dom";
import type { Library, SheetKind } from "./library";
import type { Offer } from "./screens/frame";

/** A built-in name, or a name with a file's bytes in Base64. */
export interface Source {
  name: string;
  text?: string;
}

const maxBytes = 1 << 20;

/** Passes a file's bytes on untouched, so that the server reads it as the command line would. */
export async function source(name: string, content: Blob): Promise<Source> {
  if (content.size === 0) throw new Error(`${name} is empty`);
  if (content.size > maxBytes) throw new Error(`${name}: a scenario or army file may have at most 1 MiB`);
  const bytes = new Uint8Array(await content.arrayBuffer());
  return { name, text: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

/** Makes a button that asks for a scenario or army file, and reports what goes wrong with it. */
export const sourceChooser = (label: string, take: (file: Source) => unknown): HTMLElement =>
  chooser(label, ".yaml,.yml,.json", (file) => source(file.name, file).then(take).catch(report));

/** Lists a game's built-in scenarios or armies, and then the player's own. */
export const sourcesOf = (kind: SheetKind, offer: Offer, library: Library): Source[] => [
  ...offer[kind].map((name) => ({ name: kind === "scenarios" ? `${offer.name}/${name}` : name })),
  ...library[kind],
];

/** Gives a list's options by index. A file goes by its own name, and so is not taken for the built-in one that it began as. */
export const optionsOf = (list: Source[]): [string, string][] =>
  list.map(({ name, text }, i) => [String(i), text ? name : heading(name.split("/").at(-1) ?? "")]);
