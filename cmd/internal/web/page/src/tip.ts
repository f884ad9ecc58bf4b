// The one tooltip, which a mouse, a finger or the keyboard brings up.

import { type Child, fill, h } from "./dom";

const tip = h("div.tip", { role: "tooltip" });
const [gap, margin] = [8, 6];

/** Shows it above a part of the screen, or below if there is no room. */
export function showTip(beside: { left: number; right: number; top: number; bottom: number }, content: Child): void {
  fill(tip, content);
  document.body.append(tip);
  const left = Math.min((beside.left + beside.right - tip.offsetWidth) / 2, innerWidth - tip.offsetWidth - margin);
  const above = beside.top - tip.offsetHeight - gap;
  tip.style.translate = `${Math.max(left, margin)}px ${above < margin ? beside.bottom + gap : above}px`;
}

export const showTipAt = ({ clientX, clientY }: MouseEvent, content: Child): void =>
  showTip({ left: clientX, right: clientX, top: clientY - gap, bottom: clientY + gap }, content);

export function hideTip(): void {
  tip.remove();
}
