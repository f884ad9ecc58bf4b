// Shows a game that has no scene, from the view that bots read.

import { type Child, h, heading } from "../dom";
import type { Cells } from "../scene";

const isRows = (value: unknown[]): value is string[] =>
  value.length > 2 && value.every((row) => typeof row === "string" && row.length === String(value[0]).length);

export function drawView(value: unknown, cells?: Cells): Child {
  if (Array.isArray(value)) {
    if (!isRows(value))
      return h(
        "div.values",
        {},
        value.map((part) => drawView(part)),
      );
    return h(
      "table.cells",
      {},
      cells &&
        h(
          "tr",
          {},
          cells.columns.map((column) => h("th", { "data-column": column }, column)),
        ),
      value.map((row, r) =>
        h(
          "tr",
          {},
          [...row].map((cell, c) =>
            h(
              cells?.lit?.some(([row, column]) => row === r && column === c) ? "td.lit" : "td",
              { "data-cell": cell },
              cell,
            ),
          ),
        ),
      ),
    );
  }
  if (typeof value !== "object" || value === null) return h("span.value", {}, String(value));
  return h(
    "dl.view",
    {},
    Object.entries(value).map(([name, part]) =>
      h("div", {}, h("dt", {}, heading(name)), h(name === "scores" ? "dd.by-seat" : "dd", {}, drawView(part, cells))),
    ),
  );
}
