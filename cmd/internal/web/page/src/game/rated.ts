import type { Frame } from "../api";
import { dismiss, h, notify } from "../dom";

/** Does something that leaves a game unrated. If the game still counts, it first gives a warning, and a button to go ahead. */
export function atTheCostOfTheRating(frame: Frame, warning: string, label: string, act: () => unknown): void {
  const goAhead = () => {
    dismiss();
    act();
  };
  if (frame.rated) notify(warning, " ", h("button.primary.anyway", { onclick: goAhead }, label));
  else act();
}

/** Takes down a warning that the game has passed by. */
export function withdrawWarning(): void {
  if (document.querySelector(".notices .anyway")) dismiss();
}
