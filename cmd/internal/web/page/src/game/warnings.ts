import type { Frame } from "../api";
import { dismiss, h, notify } from "../dom";

/** Gives a warning, and a button to go ahead. */
export function askFirst(warning: string, label: string, act: () => unknown): void {
  const goAhead = () => {
    dismiss();
    act();
  };
  notify(warning, " ", h("button.primary.anyway", { onclick: goAhead }, label));
}

/** Does something that leaves a game unrated. If the game still counts, it asks first. */
export function atTheCostOfTheRating(frame: Frame, warning: string, label: string, act: () => unknown): void {
  if (frame.rated) askFirst(warning, label, act);
  else act();
}
