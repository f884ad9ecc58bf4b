// A game's lessons and puzzles on the start page, and the screens that start one.

import { call } from "../api";
import { type Child, h } from "../dom";
import type { Offer } from "./frame";

interface Listed {
  name: string;
  title: string;
  done: boolean;
}

export interface Course {
  lessons: Listed[];
  puzzles: Listed[];
}

export const fetchCourse = (game: string) => call<Course>(`course/${encodeURIComponent(game)}`);

/** Makes the screen for an address such as #/lesson/GAME/NAME, which starts it afresh and gives way to its game. */
export const exerciseScreen = (kind: string) => async (): Promise<HTMLElement> => {
  const { id } = await call<{ id: string }>(`${kind}/${location.hash.split("/").slice(2, 4).join("/")}`, {});
  location.replace(`#/game/${id}`);
  return h("div", { "aria-busy": "true" });
};

/** Offers a newcomer the lessons. */
export const welcome = ({ name, title }: Offer): Child =>
  h(
    "section.welcome",
    { "aria-label": "Welcome" },
    h("p", {}, h("strong", {}, `New to ${title}?`), " Learn it by playing, in five to ten minutes."),
    h("a.button.primary.learn", { href: `#/lesson/${name}/next` }, "Start the first lesson"),
  );

export function drawCourse({ name: game }: Offer, { lessons, puzzles }: Course): Child {
  const part = (kind: string, heading: string, listed: Listed[]) =>
    listed.length > 0 &&
    h(
      `section.course.${kind}s`,
      {},
      h("h2", {}, heading, h("small", {}, ` ${listed.filter(({ done }) => done).length} of ${listed.length} done`)),
      h(
        "div.orders",
        {},
        listed.map(({ name, title, done }) =>
          h(`a.button.${done ? "finished" : ""}`, { href: `#/${kind}/${game}/${name}` }, done && "✓ ", title),
        ),
      ),
    );
  return [part("lesson", "Lessons", lessons), part("puzzle", "Puzzles", puzzles)];
}
