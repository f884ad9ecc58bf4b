// The frame round every screen but the table.

import { call } from "../api";
import { type Child, h } from "../dom";

export interface Opponent {
  id: string;
  name: string;
  about: string;
  timed: boolean;
  elo?: number;
}

export interface Offer {
  name: string;
  title: string;
  summary: string;
  scenarios: string[];
  armies: string[];
}

/** What the server has to offer. */
export interface Site {
  games: Offer[];
  league: boolean;
  training: boolean;
}

export const fetchSite = () => call<Site>("start");

export function framed(site: Site, current: string, ...content: Child[]): HTMLElement {
  const link = (label: string, href: string) =>
    h("a", { href, "aria-current": label === current ? "page" : undefined }, label);
  const links = [
    link("Play", "#/"),
    link("Armies", "#/army"),
    link("Tools", "#/price"),
    site.league && link("League", "#/league"),
    site.training && link("Training", "#/training"),
  ];
  document.title = `${current} · Sandtable`;
  return h(
    "div.framed",
    {},
    h("header.top", {}, h("a.brand", { href: "#/" }, "Sandtable"), h("nav", {}, links)),
    h("main.sheet", {}, content),
  );
}

export const field = (label: string, ...control: Child[]): HTMLElement =>
  h("div.field", {}, h("span", {}, label), h("div", {}, control));
