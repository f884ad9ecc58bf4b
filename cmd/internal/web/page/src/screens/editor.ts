// A form for any tree of values, which is how the page edits a card without knowing its game.

import { type Child, h, heading } from "../dom";
import type { Figure } from "../scene";

export type Value = string | number | boolean | null | Value[] | Tree;
export type Tree = { [key: string]: Value };

export const isTree = (value: Value | undefined): value is Tree =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The keys that may be added to a card, by the key that it is under. A list there holds what a new item starts as. */
export type Blanks = Record<string, Tree | undefined>;

/** Reshaped is set when the form must be drawn again. */
type Changed = (reshaped: boolean) => void;

/** Returns a value without the fields and lists that are empty, which the form keeps and a file leaves out. */
export function filledIn(value: Value): Value {
  const isEmpty = (part: Value) => part === "" || (Array.isArray(part) && part.length === 0);
  if (Array.isArray(value)) return value.map(filledIn).filter((part) => !isEmpty(part));
  if (!isTree(value)) return value;
  const parts = Object.entries(value).map(([key, part]) => [key, filledIn(part)] as const);
  return Object.fromEntries(parts.filter(([, part]) => !isEmpty(part)));
}

/** Edits a tree in place, which is under a key. Defaults are further keys that it may have, with what they then are. */
export function editor(
  tree: Tree,
  changed: Changed,
  under = "",
  blanks: Blanks = {},
  defaults: Figure[] = [],
): HTMLElement {
  const blank = blanks[under] ?? {};
  const keys = new Set([...Object.keys(tree), ...Object.keys(blank), ...defaults.map(({ name }) => name)]);
  const row = (key: string) => {
    const set = (value: Value) => {
      tree[key] = value;
      changed(false);
    };
    const start = blank[key];
    const value = tree[key] ?? (Array.isArray(start) ? [] : (start ?? ""));
    const adopt = (reshaped: boolean) => {
      tree[key] = value;
      changed(reshaped);
    };
    const control =
      typeof value === "object"
        ? nested(key, value, adopt, blanks, Array.isArray(start) ? start[0] : undefined)
        : input(key, value, set, defaults.find(({ name }) => name === key)?.value);
    return h(typeof value === "object" ? "div.wide" : "label", {}, h("small", {}, heading(key)), control);
  };
  return h("div.editor", {}, [...keys].map(row));
}

function nested(key: string, value: Value[] | Tree, changed: Changed, blanks: Blanks, first: Value = ""): Child {
  if (!Array.isArray(value)) return editor(value, changed, key, blanks);
  const reshape = (...splice: [number, number, ...Value[]]) => {
    value.splice(...splice);
    changed(true);
  };
  const item = (part: Value, i: number) => {
    const set = (to: Value) => {
      value[i] = to;
      changed(false);
    };
    const control =
      typeof part === "object" && part !== null ? nested(key, part, changed, blanks) : input(key, part ?? "", set);
    return h("div.item", {}, control, h("button.plain", { "aria-label": "Remove", onclick: () => reshape(i, 1) }, "✕"));
  };
  return [
    value.map(item),
    h(
      "button.plain",
      { "data-add": key, onclick: () => reshape(value.length, 0, structuredClone(value.at(-1) ?? first)) },
      "+ Add",
    ),
  ];
}

function input(
  name: string,
  value: string | number | boolean,
  set: (value: Value) => void,
  placeholder?: string,
): HTMLElement {
  if (typeof value === "boolean") {
    const box: HTMLInputElement = h("input", {
      name,
      type: "checkbox",
      checked: value,
      onchange: () => set(box.checked),
    });
    return box;
  }
  const read = () => (/^-?\d+(\.\d+)?$/.test(text.value) ? Number(text.value) : text.value);
  const text: HTMLInputElement = h("input", {
    name,
    value,
    placeholder,
    "aria-label": name,
    autocomplete: "off",
    oninput: () => set(read()),
  });
  return text;
}
