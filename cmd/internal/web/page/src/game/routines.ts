// The lists in which a player gives standing answers.

import type { Frame } from "../api";
import { h, select } from "../dom";
import type { Routine } from "../scene";

export function drawRoutine(
  { id, label, answers }: Routine,
  frame: Frame,
  choose: (routine: string, answer: string) => unknown,
): HTMLElement {
  const options = answers.map((answer): [string, string] => [answer.id, answer.label]);
  const list = select(label, options, frame.answers?.[id] ?? answers[0]?.id ?? "", (answer) => choose(id, answer));
  return h("label.routine", {}, h("small", {}, label), list);
}
