// The drawer that shows a game's rulebook.

import { call, report } from "./api";
import { type Child, h } from "./dom";

export async function fetchRulebook(game: string): Promise<HTMLElement> {
  const html = await call<string>(`rules/${encodeURIComponent(game)}`);
  const book = h("article", { tabindex: 0, "aria-label": "The rules" });
  // A rulebook is part of the program, and no file of the user's adds to it. Its pictures load once it is shown.
  book.innerHTML = html.replaceAll("<img ", '<img loading="lazy" ');
  return book;
}

/** Returns the game whose rulebook a link names, if it names one. */
const gameOf = (link: Element): string | undefined => /^([\w-]+)\.md/.exec(link.getAttribute("href") ?? "")?.[1];

/** Returns the game that a rulebook builds on, which its first paragraph links to. */
export function variantOf(book: HTMLElement): string | undefined {
  const link = book.querySelector("h1 + p a");
  return link ? gameOf(link) : undefined;
}

function findRule(book: HTMLElement, rule: string): Element | undefined {
  const passages = [...book.querySelectorAll("h2, h3, h4, strong, li, p, td")];
  const found = passages.find((passage) => new RegExp(`^\\W*${rule}\\b`).test(passage.textContent ?? ""));
  return found?.closest("li, p, tr, h2, h3, h4") ?? found;
}

/** What had the focus before the drawer opened. */
let opener: Element | null = null;

/** Opens the rulebook, at a numbered rule if one is given. */
export async function openRules(game: string, rule?: string): Promise<void> {
  const book = await fetchRulebook(game).catch(report);
  if (!book) return;
  const [passage, base] = [rule && findRule(book, rule), variantOf(book)];
  if (rule && !passage && base && base !== game) return openRules(base, rule);
  for (const link of book.querySelectorAll("a")) follow(link);
  for (const table of book.querySelectorAll("table")) table.tabIndex = 0;
  closeRules();
  opener = document.activeElement;
  const close = h("button.close", { "aria-label": "Close", onclick: closeRules }, "✕");
  document.body.append(h("aside.rulebook", { "aria-label": "Rulebook" }, close, book));
  book.focus();
  if (passage) {
    passage.classList.add("cited");
    passage.scrollIntoView({ block: "center" });
  }
}

/** Makes a link to another rulebook open in the drawer. One to the rest of the manual becomes its page's name. */
function follow(link: HTMLAnchorElement): void {
  const game = gameOf(link);
  if (game) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      void openRules(game);
    });
  } else if (link.origin === location.origin) {
    link.replaceWith(`${link.textContent} (${link.getAttribute("href")?.replace(/^\.\.\/|#.*/g, "")} in the manual)`);
  } else {
    link.target = "_blank";
  }
}

// Escape closes the drawer, and nothing beneath it hears the key.
addEventListener(
  "keydown",
  (event) => {
    const drawer = document.querySelector(".rulebook");
    if (drawer && (event.key === "Escape" || drawer.contains(event.target as Node))) event.stopImmediatePropagation();
    if (event.key === "Escape") closeRules();
  },
  true,
);

export function closeRules(): void {
  document.querySelector(".rulebook")?.remove();
  if (opener instanceof HTMLElement) opener.focus();
  opener = null;
}

/** Returns a link to a rule, or nothing if there is none to cite. */
export function cite(game: string, rule: string | undefined, label = `Rule ${rule}`): Child {
  return rule && h("button.rule", { onclick: () => openRules(game, rule) }, label);
}
