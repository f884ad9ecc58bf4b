import { h } from "../dom";
import type { Board } from "./board";
import type { Pointer } from "./pointer";

/** Makes the buttons that zoom and measure. */
export function controls(board: Board, pointer: Pointer): HTMLElement {
  const { camera } = board;
  const measure = h("button.measure", { title: "Measure (or drag with Shift)", "aria-pressed": "false" }, "Tape");
  measure.addEventListener("click", () => {
    pointer.measuring = !pointer.measuring;
    measure.setAttribute("aria-pressed", String(pointer.measuring));
    board.element.classList.toggle("measuring", pointer.measuring);
    board.measure();
  });
  return h(
    "div.controls",
    {},
    h("button", { "aria-label": "Zoom in", onclick: () => camera.magnify(1.5) }, "+"),
    h("button", { "aria-label": "Zoom out", onclick: () => camera.magnify(1 / 1.5) }, "−"),
    h("button", { title: "Show the whole table", onclick: () => camera.fit() }, "Fit"),
    measure,
  );
}
