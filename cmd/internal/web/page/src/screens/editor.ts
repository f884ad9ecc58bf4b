// A form for any tree of values, which is how the page edits a card without knowing its game.

import { type Child, h, heading } from "../dom";
import type { Figure } from "../scene";

export type Value = string | number | boolean | null | Value[] | Tree;
export type Tree = { [key: string]: Value };

export const isTree = (value: Value | undefined): value is Tree =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Edits a tree in place. Defaults are keys that it may also have. Reshaped is set when the form must be drawn again. */
export function editor(tree: Tree, changed: (reshaped: boolean) => void, defaults: Figure[] = []): HTMLElement {
  const keys = new Set([...Object.keys(tree), ...defaults.map(({ name }) => name)]);
  const row = (key: string) => {
    const set = (value: Value) => {
      if (value === "") delete tree[key];
      else tree[key] = value;
      changed(false);
    };
    const value = tree[key] ?? "";
    const control =
      typeof value === "object"
        ? nested(key, value, changed)
        : input(key, value, set, defaults.find(({ name }) => name === key)?.value);
    return h(typeof value === "object" ? "div.wide" : "label", {}, h("small", {}, heading(key)), control);
  };
  return h("div.editor", {}, [...keys].map(row));
}

function nested(key: string, value: Value[] | Tree, changed: (reshaped: boolean) => void): Child {
  if (!Array.isArray(value)) return editor(value, changed);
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
      typeof part === "object" && part !== null ? nested(key, part, changed) : input(key, part ?? "", set);
    return h("div.item", {}, control, h("button.plain", { "aria-label": "Remove", onclick: () => reshape(i, 1) }, "✕"));
  };
  return [
    value.map(item),
    h("button.plain", { onclick: () => reshape(value.length, 0, structuredClone(value.at(-1) ?? "")) }, "+ Add"),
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
