// Keeps the second click of a double click from landing on whatever the first has brought up.

let changes = 0;
let changesAtFirstPress = 0;
let echo = false;

/** Notes that what is under the pointer is about to mean something else. */
export function movedOn(): void {
  changes++;
}

/** Reports whether the press in progress is such a second one. */
export const isEcho = (): boolean => echo;

addEventListener(
  "mousedown",
  ({ detail, target }) => {
    if (detail < 2) changesAtFirstPress = changes;
    echo = changes !== changesAtFirstPress && !(target as Element).closest("[data-repeats]");
  },
  true,
);

addEventListener(
  "click",
  (event) => {
    if (!echo || event.detail < 2) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);
