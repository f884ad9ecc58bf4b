// Explains a game's words where they are shown, from the table under "Words" in its rulebook.

import { h } from "./dom";
import { fetchRulebook, variantOf } from "./rulebook";
import { hideTip, showTip } from "./tip";

/** What each word means, by the word in lower case. */
type Glossary = Map<string, { word: string; meaning: string }>;

const glossaries = new Map<string, Promise<Glossary>>();

async function readGlossary(game: string): Promise<Glossary> {
  const book = await fetchRulebook(game).catch(() => h("article"));
  const table = [...book.querySelectorAll("h2 + table")].find((t) => t.previousElementSibling?.textContent === "Words");
  const base = variantOf(book);
  if (!table) return base && base !== game ? glossaryOf(base) : new Map();
  return new Map(
    [...table.querySelectorAll<HTMLTableRowElement>("tbody tr")].flatMap(({ cells: [words, meaning] }) =>
      (words?.textContent ?? "")
        .split(", ")
        .map((word) => [word.toLowerCase(), { word, meaning: meaning?.textContent ?? "" }] as const),
    ),
  );
}

function glossaryOf(game: string): Promise<Glossary> {
  const glossary = glossaries.get(game) ?? readGlossary(game);
  glossaries.set(game, glossary);
  return glossary;
}

/** Finds the glossary's words in a text, the longest first, and gives each meaning once. */
function explain(text: string, glossary: Glossary): HTMLElement[] {
  const words = [...glossary.keys()].sort((a, b) => b.length - a.length);
  const escaped = words.map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  const found = text.toLowerCase().matchAll(new RegExp(`(?:^|[^a-z])(${escaped.join("|")})(?![a-z])`, "g"));
  const entries = [...found].flatMap(([, word = ""]) => glossary.get(word) ?? []);
  return entries
    .filter(({ meaning }, i) => entries.findIndex((other) => other.meaning === meaning) === i)
    .map(({ word, meaning }) => h("p", {}, h("b", {}, word), ": ", meaning));
}

/** How long a mouse rests on a button before its words are explained, in milliseconds. */
const buttonDelay = 600;

/** Has each element with data-term explain that text, inside a part of the page that is about one game. */
export function explainWords(part: HTMLElement, game: () => string): void {
  let current: HTMLElement | null = null;
  const show = (event: Event) => {
    // What takes the focus explains all its words at once, which is for the keyboard alone.
    const terms = event.type === "focusin" ? "[data-term]" : "[data-term]:not([tabindex])";
    const term = (event.target as Element).closest<HTMLElement>(terms);
    if (term === current) return;
    current = term;
    hideTip();
    const isButton = term?.closest("button:not(.rule)");
    if (!term || (isButton && (event as PointerEvent).pointerType === "touch")) return;
    const open = async () => {
      const meanings = explain(term.dataset.term ?? "", await glossaryOf(game()));
      if (term === current && term.isConnected && meanings.length > 0) showTip(term.getBoundingClientRect(), meanings);
    };
    setTimeout(open, isButton ? buttonDelay : 0);
  };
  const hide = () => {
    current = null;
    hideTip();
  };
  part.addEventListener("pointerover", show);
  part.addEventListener("focusin", (event) => (event.target as Element).matches(":focus-visible") && show(event));
  part.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hide());
  part.addEventListener("click", (event) => (event.target as Element).closest("button") && hide());
  part.addEventListener("keydown", hide);
}
