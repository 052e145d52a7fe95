// What the pages share. The note is kept in this tab's memory and nowhere else.

import { ask, latest } from "./api.js";

// `setAside` holds the notes that others have taken the place of. `watchers` are called when a file changes.
export const store = { state: null, failure: null, note: "", setAside: [], watchers: new Set() };

const changed = () => store.watchers.forEach((watcher) => watcher());
// The last note that a page showed. Until it is edited, it is not the user's own work.
let lent = "";

/** Puts `text` in place of the note, which `restoreNote` brings back if the user wrote or pasted it. */
export function showNote(text) {
  if (store.note.trim() && ![lent, text].includes(store.note)) store.setAside.push(store.note);
  store.note = lent = text;
}

export function restoreNote() {
  const text = store.setAside.pop();
  if (store.note.trim() && store.note !== lent) store.setAside.unshift(store.note);
  [store.note, lent] = [text, ""];
}

/** Asks whether any file has changed, whoever changed it, and if so has the open page refreshed. */
export const sync = latest(
  () => ask("state", { stamp: store.failure ? "" : store.state?.stamp }),
  (state) => {
    if (!state) return;
    Object.assign(store, { state, failure: null });
    changed();
  },
  (error) => {
    if (store.failure?.message === error.message) return;
    store.failure = error;
    changed();
  },
);

export const link = (page, parameters = {}) => `#${page}?${new URLSearchParams(parameters)}`;

/** The loaded documents that edits are tried on. */
export function documents() {
  const { corpus, gold } = store.state.texts;
  return corpus.documents || gold.documents;
}
