// The briefing before a battle, the score during it, and what decided it.

import type { Frame } from "../api";
import { type Child, h, heading } from "../dom";
import { type Scene, type Seat, sideClass } from "../scene";

export const sideName = (frame: Frame, seat: Seat): string =>
  frame.scene?.sides[seat]?.name ?? (seat === 0 ? "Blue" : "Red");

/** Says who is ahead and why, or nothing before there is a score. */
export function lead({ standing, sides, turn }: Scene): string {
  if (!standing?.why || turn === 0) return "";
  return `${standing.leader < 0 ? "Nobody leads" : `${sides[standing.leader]?.name} leads`}: ${standing.why}`;
}

export function outcome(frame: Frame): string {
  const winner = frame.result?.scores.indexOf(1) ?? -1;
  const verdict = winner < 0 ? "A draw" : `${sideName(frame, winner)} (${frame.players[winner]}) wins`;
  // In a game at this screen, only a person can forfeit.
  if (frame.result?.reason === "forfeit" && frame.people[1 - winner])
    return `${verdict}, as ${sideName(frame, 1 - winner)} resigned.`;
  // A game that was stopped from outside its rules still has time left.
  const { standing } = frame.scene ?? {};
  return `${verdict}: ${(standing && !standing.left && standing.why) || frame.result?.reason}.`;
}

/** Returns the line above the table. */
export function drawStanding(frame: Frame): Child {
  const { scene, result } = frame;
  if (!scene?.standing) return undefined;
  const leader = result ? result.scores.indexOf(1) : scene.turn === 0 ? -1 : scene.standing.leader;
  return [
    h(`strong.emblem.${sideClass(leader)}`, {}, result ? outcome(frame) : lead(scene) || "Setting up"),
    !result && h("span.faint", {}, heading(scene.standing.left ?? "")),
  ];
}

export function drawBriefing(frame: Frame): Child {
  const { scene, players, people } = frame;
  const side = (seat: Seat) => {
    const { name, role, army } = scene?.sides[seat] ?? {};
    const who = people[seat] && !people[1 - seat] ? "you" : players[seat];
    return h(
      `p.${sideClass(seat)}`,
      {},
      h("strong.emblem", {}, role ? `${name}, the ${role}` : name),
      h("span", {}, `${who} · ${army}`),
    );
  };
  return [
    h("h2", {}, frame.game),
    h("div.opposed", {}, [0, 1].map(side)),
    h("h3", {}, "How to win"),
    h(
      "ul.goals",
      {},
      scene?.standing?.goals.map((goal) => h("li", {}, goal)),
    ),
  ];
}
