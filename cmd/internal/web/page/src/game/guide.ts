// What a lesson or a puzzle says, and where it leads.

import type { Frame, Guide } from "../api";
import { type Child, h } from "../dom";
import { actionButton } from "./buttons";

const address = ({ kind }: Guide, rules: string, name: string) => `#/${kind}/${rules}/${name}`;

/** Show has the answer put on the table, ready to confirm. */
export function drawGuide({ guide, rules }: Frame, show: (action: string) => void): Child {
  if (!guide) return undefined;
  const { title, say, answer, done, free, kind } = guide;
  const helps = [
    answer && actionButton("button.show-me", kind === "puzzle" ? "Show the answer" : "Show me", () => show(answer)),
    !free && kind === "lesson" && h("a.button", { href: address(guide, rules, guide.name) }, "Start again"),
    guide.following && h("a.button.skip", { href: address(guide, rules, guide.following) }, "Skip"),
  ];
  return h(
    `section.guide.${done ? "done" : ""}`,
    { "aria-label": title },
    h("p", { role: "status" }, h("strong", {}, done ? `✓ ${title}` : title), say),
    h("div.orders", {}, done ? !free && onwards(guide, rules) : helps),
  );
}

function onwards(guide: Guide, rules: string): Child {
  const { following, review, kind } = guide;
  if (review) return h("a.button.primary.onwards", { href: `#/review/${review}` }, "Back to the review");
  return following
    ? h("a.button.primary.onwards", { href: address(guide, rules, following) }, `Next ${kind}`)
    : h("a.button.primary.onwards", { href: `#/new/${rules}` }, "Play a battle");
}
