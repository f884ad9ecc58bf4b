// What the page does while the program is not running.

import { h, wait } from "./dom";

const retryEvery = 1000;

let outage: Promise<void> | undefined;
let pastOutages = 0;

/** Call this as a request starts. If that fails, the result says whether the server had stopped, though it may be back. */
export function watchServer(): () => Promise<boolean> {
  const before = pastOutages;
  return async () => !(await answers()) || outage !== undefined || pastOutages > before;
}

/** Says that the server has stopped, and holds the page still until it answers again. */
export function untilBack(): Promise<void> {
  outage ??= sitOut().finally(() => {
    outage = undefined;
    pastOutages++;
  });
  return outage;
}

async function sitOut(): Promise<void> {
  const banner = h(
    "dialog.outage",
    { "aria-label": "Sandtable is not answering", oncancel: (event: Event) => event.preventDefault() },
    h("h2", {}, "Sandtable is not answering"),
    h("p", {}, "Start the program again, and this page carries on by itself. Your games are saved."),
  );
  document.documentElement.append(banner);
  banner.showModal();
  do await wait(retryEvery);
  while (!(await answers()));
  banner.close();
  banner.remove();
}

/** A proxy in front of a stopped server answers with one of these. */
export const isGatewayFault = (response: Response): boolean => [502, 503, 504].includes(response.status);

const answers = (): Promise<boolean> =>
  fetch("api/start").then(
    (response) => !isGatewayFault(response),
    () => false,
  );
