// The author's page. The token stays in this tab, and all that the host sends is shown as text.
"use strict";

const byId = (id) => document.getElementById(id);

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

async function call(path, options = {}) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(sessionStorage.token)}` };
  const response = await fetch(`api/${path}`, { ...options, headers }).catch(() => {
    throw new Error("the host is not answering");
  });
  const answer = await response.json().catch(() => ({ error: `the host answered with status ${response.status}` }));
  if (response.status === 401) signOut();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** Runs some work for a handler, and shows why if it fails. */
async function attempt(work) {
  byId("refusal").textContent = "";
  try {
    await work();
  } catch (error) {
    byId("refusal").textContent = error.message;
  }
}

function signOut() {
  sessionStorage.removeItem("token");
  byId("desk").hidden = true;
  byId("sign-in").hidden = false;
}

const verdicts = {
  waiting: "waits for its check",
  passed: "passed its check",
  failed: "failed its check",
  stopped: "was stopped",
};

function fold(summary, text, open) {
  return Object.assign(element("details", element("summary", ...summary), element("pre", text)), { open });
}

function drawUpload({ hash, received, status, playing, report }, place) {
  const verdict = element("b", verdicts[status] + (playing ? ", and is on the ladder" : ""));
  verdict.className = status;
  const time = new Date(1000 * received).toLocaleString();
  return fold([`${time}: version ${hash.slice(0, 12)} `, verdict], report, place === 0 && report !== "");
}

function drawLog({ game, text }, place) {
  const replay = Object.assign(element("a", "replay"), { href: `games/${game}.html` });
  return fold([`Game ${game} (`, replay, ")"], text.trim(), place === 0);
}

let nextLook;

async function refresh() {
  const [account, logs] = await Promise.all([call("account"), call("logs")]);
  byId("sign-in").hidden = true;
  byId("desk").hidden = false;
  byId("name").textContent = account.name;
  byId("state").textContent = account.barred
    ? "The keeper has taken your bot off the ladder."
    : account.connected
      ? "Your bot is connected, and plays in the place of any upload."
      : "";
  const show = (id, items) => byId(id).replaceChildren(...(items.length > 0 ? items : ["None yet."]));
  show("uploads", account.submissions.map(drawUpload));
  show("logs", logs.map(drawLog));
  clearTimeout(nextLook);
  if (account.submissions.some(({ status }) => status === "waiting"))
    nextLook = setTimeout(() => attempt(refresh), 1000);
}

byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.token = byId("token").value.trim();
  byId("token").value = "";
  attempt(refresh);
});
byId("sign-out").addEventListener("click", signOut);
byId("refresh").addEventListener("click", () => attempt(refresh));
byId("zip").addEventListener("change", async ({ target }) => {
  const [body] = target.files;
  if (!body) return;
  byId("state").textContent = "Uploading…";
  await attempt(async () => {
    // A browser does not show the refusal of an upload that it is still sending.
    const { limit } = await call("account");
    if (body.size > limit) throw new Error(`a bot may have at most ${limit >> 20} MiB as a zip`);
    await call("submissions", { method: "POST", body });
    await refresh();
  });
  if (byId("refusal").textContent) byId("state").textContent = "";
  target.value = "";
});

for (const address of document.querySelectorAll(".address")) address.textContent = new URL(".", location).href;
if (sessionStorage.token) attempt(refresh);
else signOut();
