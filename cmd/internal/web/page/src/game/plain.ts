// Shows a game that has no scene, from the view that bots read.

import { type Child, h, heading } from "../dom";

const isRows = (value: unknown[]): value is string[] =>
  value.length > 2 && value.every((row) => typeof row === "string" && row.length === String(value[0]).length);

export function drawView(value: unknown): Child {
  if (Array.isArray(value)) {
    if (!isRows(value)) return h("div.values", {}, value.map(drawView));
    return h(
      "table.cells",
      {},
      value.map((row) =>
        h(
          "tr",
          {},
          [...row].map((cell) => h("td", { "data-cell": cell }, cell)),
        ),
      ),
    );
  }
  if (typeof value !== "object" || value === null) return h("span.value", {}, String(value));
  return h(
    "dl.view",
    {},
    Object.entries(value).map(([name, part]) =>
      h("div", {}, h("dt", {}, heading(name)), h(name === "scores" ? "dd.by-seat" : "dd", {}, drawView(part))),
    ),
  );
}
