// Unit cards, and the lists of them.

import { type Child, h } from "../dom";
import { cite } from "../rulebook";
import { type Card, type Figure, type Scene, sideClass } from "../scene";
import { portrait } from "../table/models";

export function figures(list: Figure[] = []): Child {
  return (
    list.length > 0 &&
    h(
      "dl.figures",
      {},
      list.map(({ name, value }) => h("div", { "data-term": name }, h("dt", {}, name), h("dd", {}, value))),
    )
  );
}

export function drawCard(card: Card, rules: string): HTMLElement {
  const states = (card.states ?? []).map((state) =>
    h(state.bad ? "b.bad" : "b", { "data-term": state.name }, cite(rules, state.rule, state.name) ?? state.name),
  );
  return h(
    `section.card.${sideClass(card.seat)}`,
    {},
    h(
      "header",
      {},
      portrait(card.model, card.seat),
      h("div", {}, h("h3", {}, card.title), h("p", {}, card.status)),
      card.points ? h("span.points", {}, card.points, h("small", {}, "points")) : undefined,
    ),
    states.length > 0 && h("p.states", {}, states),
    (card.profiles ?? []).map((profile) =>
      h(
        "div.profile",
        { tabindex: 0, "data-term": [profile.figures?.map(({ name }) => name), profile.notes].flat().join(", ") },
        profile.name && h("h4", {}, profile.name),
        figures(profile.figures),
        (profile.notes ?? []).map((note) => h("p", { "data-term": note }, note)),
      ),
    ),
  );
}

/** Lists both sides' cards, with the viewer's first. */
export function drawForces(scene: Scene, viewer: number, selected: string, select: (card: string) => void): Child {
  const row = (card: Card) => {
    const looks = [
      card.id === selected && "selected",
      scene.decision?.ready?.includes(card.id) && "ready",
      card.strength === 0 && "lost",
    ];
    const states = (card.states ?? []).map((state) =>
      h(state.bad ? "b.bad" : "b", { "data-term": state.name }, state.name),
    );
    return h(
      `button.unit.${looks.filter(Boolean).join(".")}`,
      { "data-unit": card.id, onclick: () => select(card.id) },
      portrait(card.model, card.seat),
      h("span", {}, card.title, h("small", {}, card.status)),
      h("span.states", {}, states),
    );
  };
  return (viewer === 1 ? [1, 0] : [0, 1]).map((seat) => [
    h(`h4.emblem.${sideClass(seat)}`, {}, `${scene.sides[seat]?.name}: ${scene.sides[seat]?.army}`),
    (scene.cards ?? []).filter((card) => card.seat === seat).map(row),
  ]);
}

export const cost = (cards: Card[]): number => cards.reduce((sum, card) => sum + (card.points ?? 0), 0);
