// Unsaved text by path, with the text that it started from. The server keeps it, so any later tab finds it.
// Until the server has it, the browser's storage does.

import { ask } from "../api.js";

const SEND_MILLISECONDS = 300;
const TAB = crypto.randomUUID();

// Each is `{base, text, id, old}`. It has an `id` once the server has it, and replaces the versions that `old`
// names. One whose text is its base only waits to have those removed.
const drafts = new Map();
let versions = [];
let owner = "";
let edition = "";
let timer = 0;
let turn = Promise.resolve();

/** `failure` is why the server does not have the latest text. `onChange` is called when that changes. */
export const keeping = { failure: null, onChange: () => {} };

const isEdited = (draft) => draft.text !== draft.base;
const unsent = () => [...drafts].filter(([, draft]) => !draft.id);
const inTurn = (work) => (turn = turn.then(work, work));

export const draftOf = (path) => [drafts.get(path)].find((draft) => draft && isEdited(draft));
export const draftPaths = () => [...drafts.keys()].filter(draftOf);

/** What other tabs typed in this file, which this tab's text does not come from. */
export function otherDrafts(path) {
  const { id, old = [] } = drafts.get(path) ?? {};
  return versions.filter((version) => version.path === path && ![id, ...old].includes(version.id));
}

function stash() {
  const key = `unsaved ${owner} ${TAB}`;
  try {
    if (unsent().length) localStorage.setItem(key, JSON.stringify(unsent()));
    else localStorage.removeItem(key);
  } catch {
    // The storage is full. The text is still in memory, and leaving the page asks first.
  }
}

const send = (path, { base, text, old }) => ask("unsaved/keep", { owner, old, new: base === text ? null : { path, base, text } });

async function sendAll() {
  let failure = null;
  for (const [path, draft] of unsent()) {
    try {
      const id = await send(path, draft);
      versions = versions.filter((version) => !draft.old.includes(version.id));
      if (drafts.get(path) !== draft) drafts.get(path).old.push(id);
      else if (id) Object.assign(draft, { id, old: [] });
      else drafts.delete(path);
    } catch (error) {
      failure = error;
    }
  }
  stash();
  keeping.failure = failure;
  keeping.onChange();
}

/** `absorbed` are the ids of other versions that `text` has taken in. */
export function keepDraft(path, base, text, absorbed = []) {
  const before = drafts.get(path);
  const isKnown = before ? before.base === base && before.text === text : base === text;
  if (isKnown && !absorbed.length) return;
  drafts.set(path, { base, text, old: [...(before?.old ?? []), before?.id, ...absorbed].filter(Boolean) });
  stash();
  timer ||= setTimeout(() => {
    timer = 0;
    inTurn(sendAll);
  }, SEND_MILLISECONDS);
}

/** What a tab left in the browser when it was closed or reloaded. Resolves to whether there was any. */
async function sendLeftovers() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(`unsaved ${owner} `));
  for (const key of keys) {
    for (const [path, draft] of JSON.parse(localStorage.getItem(key)) ?? []) {
      await send(path, draft).catch(() => drafts.set(path, draft));
    }
    localStorage.removeItem(key);
  }
  stash();
  return keys.length > 0;
}

/** Catches up with other tabs. Resolves to the new paths of renamed files, by their old ones. */
export const loadDrafts = () => inTurn(async () => {
  await sendAll();
  let listing = await ask("unsaved");
  if (!owner) {
    owner = listing.owner;
    if (await sendLeftovers()) listing = await ask("unsaved");
  }
  const renamed = new Map();
  if (listing.owner !== owner) return renamed;
  versions = listing.versions;
  for (const [path, draft] of [...drafts].filter(([, { id }]) => id)) {
    const same = versions.find(({ id }) => id === draft.id);
    if (same?.path === path) continue;
    if (same) renamed.set(path, same.path);
    drafts.delete(path);
    // Unless the server has lost it, another tab has gone on from it, saved it or discarded it.
    if (!same && listing.edition !== edition) keepDraft(path, draft.base, draft.text);
  }
  edition = listing.edition;
  for (const { path, ...version } of versions) if (!drafts.has(path)) drafts.set(path, { ...version, old: [] });
  return renamed;
});

addEventListener("beforeunload", (event) => unsent().some(([, draft]) => isEdited(draft)) && event.preventDefault());
