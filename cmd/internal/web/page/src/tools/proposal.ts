// An army or a scenario that a tool proposes.

import { report } from "../api";
import { type Child, download, h, heading, notify } from "../dom";
import { keep, type SheetKind } from "../library";
import { type Source, source } from "../sources";
import type { ListLine } from "./answers";

export const fileOf = (name: string, yaml: string): Promise<Source> => source(`${name}.yaml`, new Blob([yaml]));

/** Makes a button that downloads a file, and keeps it among the player's own. */
export function saveButton(label: string, kind: SheetKind, game: string, name: string, yaml: string): HTMLElement {
  const save = async () => {
    const kept = await keep(kind, game, await fileOf(name, yaml));
    download(kept.name, yaml);
    notify(`It is kept as ${kept.path}, and is among the ${kind} on the start page.`);
  };
  return h("button.save", { onclick: () => save().catch(report) }, label);
}

export function drawList(title: string, lines: ListLine[]): Child {
  const row = ({ name, count, points, cards }: ListLine) => {
    const made = cards.join(", ").replaceAll(/(\d) x /g, "$1 × ");
    const unit = h("th", { scope: "row" }, `${count} × ${heading(name)}`, made !== name && h("small", {}, made));
    return h("tr", {}, unit, h("td.number", {}, count * points));
  };
  const total = lines.reduce((sum, { count, points }) => sum + count * points, 0);
  return h(
    "figure.chart",
    {},
    h("figcaption", {}, title),
    h(
      "table.list",
      {},
      h("thead", {}, h("tr", {}, h("th", {}, "Units"), h("th.number", {}, "Points"))),
      h("tbody", {}, lines.map(row), h("tr.sum", {}, h("th", { scope: "row" }, "In all"), h("td.number", {}, total))),
    ),
  );
}
