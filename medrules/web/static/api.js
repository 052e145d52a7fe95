// Asking the server. The token goes in a header, and leaves the address bar as soon as the page loads.

import { language, t } from "./language.js";

const MAX_MEGABYTES = 64;

const given = new URLSearchParams(location.search).get("token");
if (given) {
  // Unlike a cookie, this is kept apart for each port. The token is worthless once its server stops.
  localStorage.setItem("token", given);
  history.replaceState(null, "", `/${location.hash}`);
}

// The profile is kept for the tab, so that a reload stays with it.
export const settings = {
  get profile() {
    return sessionStorage.getItem("profile") ?? "";
  },
  set profile(name) {
    sessionStorage.setItem("profile", name);
  },
};

export class Refusal extends Error {
  constructor(status, { error, diagnostics = [], total = diagnostics.length, conflict = null }) {
    super(error);
    Object.assign(this, { status, diagnostics, total, conflict });
  }
}

export async function send(name, body, query = {}) {
  let response;
  try {
    response = await fetch(`/api/${name}?${new URLSearchParams({ profile: settings.profile, language, ...query })}`, {
      method: "POST",
      headers: { authorization: `Bearer ${localStorage.getItem("token")}` },
      // Under the page's own policy, some browsers would send "null" for the Origin.
      referrerPolicy: "strict-origin",
      body,
    });
  } catch {
    throw new Refusal(0, { error: t("offline") });
  }
  if (response.ok) return response;
  const locked = response.status === 401 || response.status === 403;
  throw new Refusal(response.status, locked ? { error: t("locked") } : await response.json());
}

const wellFormed = (_, value) => value?.toWellFormed?.() ?? value;

export const ask = async (name, request = {}) => (await send(name, JSON.stringify(request, wellFormed))).json();

export async function sendFile(name, file, query) {
  if (file.size > MAX_MEGABYTES * 2 ** 20) throw new Error(t("texts.tooLarge", file.name, MAX_MEGABYTES));
  return (await send(name, file, { ...query, name: file.name })).json();
}

export function saveAs(blob, filename) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Hands the answer to the browser as the file `filename`. Resolves to the report that came with it, if any. */
export async function download(name, request, filename) {
  const response = await send(name, JSON.stringify(request, wellFormed));
  saveAs(await response.blob(), filename);
  return JSON.parse(decodeURIComponent(response.headers.get("medrules-report") ?? "null"));
}

/**
 * A function that runs `work` and gives its result to `show`, or its error to `fail`. Calls made meanwhile
 * become one more run, so typing never builds a queue and an old answer is never shown for new text.
 */
export function latest(work, show, fail) {
  let running = null;
  let again = false;
  async function loop() {
    let finish;
    do {
      again = false;
      finish = await Promise.resolve().then(work).then((value) => () => show(value), (error) => () => fail(error));
    } while (again);
    running = null;
    finish();
  }
  return () => {
    again = true;
    return (running ??= loop());
  };
}
