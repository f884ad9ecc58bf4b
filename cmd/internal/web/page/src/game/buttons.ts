import { type Child, h } from "../dom";

/** Makes a button for an action. The second click of a double click would land in the next position, and is ignored. */
export function actionButton(
  name: "button" | `button.${string}`,
  label: Child,
  act: () => unknown,
  more = {},
): HTMLElement {
  return h(name, { ...more, onclick: (event: MouseEvent) => event.detail < 2 && act() }, label);
}
