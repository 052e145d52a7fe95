// Asking the server. The token goes in a header, and leaves the address bar as soon as the page loads.

import { language, t } from "./language.js";

const given = new URLSearchParams(location.search).get("token");
if (given) {
  // Unlike a cookie, this is kept apart for each port. The token is worthless once its server stops.
  localStorage.setItem("token", given);
  history.replaceState(null, "", `/${location.hash}`);
}

export const settings = { profile: "" };

export class Refusal extends Error {
  constructor(status, { error, diagnostics = [], conflict = null }) {
    super(error);
    Object.assign(this, { status, diagnostics, conflict });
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
