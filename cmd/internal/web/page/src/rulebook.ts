// The drawer that shows a game's rulebook.

import { call, report } from "./api";
import { type Child, h } from "./dom";

/** Opens the rulebook, at a numbered rule if one is given. */
export async function openRules(game: string, rule?: string): Promise<void> {
  const text = h("article");
  try {
    // The manual is part of the program, and no file of the user's adds to it.
    text.innerHTML = await call<string>(`rules/${encodeURIComponent(game)}`);
  } catch (error) {
    return report(error);
  }
  const passages = [...text.querySelectorAll("h2, h3, h4, strong, li, p, td")];
  const found = rule && passages.find((passage) => new RegExp(`^\\W*${rule}\\b`).test(passage.textContent ?? ""));
  const others = [...text.querySelectorAll("a")].map((link) => follow(link));
  // A variant's page may leave the rule to that of the game which it builds on.
  if (rule && !found && others[0] && others[0] !== game) {
    const base = await call<string>(`rules/${others[0]}`).catch(() => "");
    if (new RegExp(`>\\W*${rule}\\b`).test(base)) return openRules(others[0], rule);
  }
  closeRules();
  document.body.append(
    h("aside.rulebook", {}, h("button.close", { "aria-label": "Close", onclick: closeRules }, "✕"), text),
  );
  if (found) {
    const passage = found.closest("li, p, tr, h2, h3, h4") ?? found;
    passage.classList.add("cited");
    passage.scrollIntoView({ block: "center" });
  }
}

/** Makes a link to another page of the manual open in the drawer, and returns that page's name. */
function follow(link: HTMLAnchorElement): string | undefined {
  const page = /^([\w-]+)\.md/.exec(link.getAttribute("href") ?? "")?.[1];
  if (page) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      void openRules(page);
    });
  } else if (link.origin === location.origin) {
    link.removeAttribute("href");
  } else {
    link.target = "_blank";
  }
  return page;
}

addEventListener("keydown", ({ key }) => key === "Escape" && closeRules());

export function closeRules(): void {
  document.querySelector(".rulebook")?.remove();
}

/** Returns a link to a rule, or nothing if there is none to cite. */
export function cite(game: string, rule: string | undefined, label = `Rule ${rule}`): Child {
  return rule && h("button.rule", { title: `Read rule ${rule}`, onclick: () => openRules(game, rule) }, label);
}
