// The tools' screens, at #/price/GAME and so on.

import { h, select } from "../dom";
import { fetchLibrary, type Library } from "../library";
import { fetchSite, framed, type Offer } from "../screens/frame";
import { balance } from "./balance";
import { bestList } from "./best-list";
import { openings } from "./openings";
import { price } from "./price";
import { Printer } from "./print";
import { questionPanel } from "./question";

interface Tab {
  name: string;
  label: string;
  title: string;
  panel(offer: Offer, library: Library, signal: AbortSignal): Promise<HTMLElement> | HTMLElement;
}

const tabs: Tab[] = [
  { name: "price", label: "Prices", title: "What is it worth?", panel: (...all) => questionPanel(price, ...all) },
  {
    name: "best-list",
    label: "Best list",
    title: "What should I bring?",
    panel: (...all) => questionPanel(bestList, ...all),
  },
  { name: "openings", label: "Openings", title: "How do I open?", panel: (...all) => questionPanel(openings, ...all) },
  { name: "balance", label: "Balance", title: "Is it fair?", panel: (...all) => questionPanel(balance, ...all) },
  {
    name: "print",
    label: "Print",
    title: "Print it for a real table",
    panel: (offer, library) => new Printer(offer, library).element,
  },
];

async function toolScreen(tab: Tab, wanted: string, signal: AbortSignal): Promise<HTMLElement> {
  const site = await fetchSite();
  const wargames = site.games.filter(({ armies }) => armies.length > 0);
  const offer = wargames.find(({ name }) => name === (wanted || localStorage.getItem("game"))) ?? wargames[0];
  if (!offer) throw new Error("None of these games has armies.");
  const games = wargames.map(({ name, title }): [string, string] => [name, title]);
  const link = ({ name, label }: Tab) =>
    h("a", { href: `#/${name}/${offer.name}`, "aria-current": name === tab.name ? "page" : undefined }, label);
  return framed(
    site,
    "Tools",
    h(
      "div.heading",
      {},
      h("h1", {}, tab.title),
      h(
        "div.orders",
        {},
        select("Game", games, offer.name, (name) => location.assign(`#/${tab.name}/${name}`)),
        h("a.button", { href: `#/army/${offer.name}` }, "Build an army"),
        h("a.button", { href: `#/layout/${offer.name}` }, "Lay out a table"),
      ),
    ),
    h("nav.toolbox", { "aria-label": "Tools" }, tabs.map(link)),
    await tab.panel(offer, await fetchLibrary(offer.name), signal),
  );
}

export const toolScreens = tabs.map(
  (tab) => [tab.name, (game: string, signal: AbortSignal) => toolScreen(tab, game, signal)] as const,
);
