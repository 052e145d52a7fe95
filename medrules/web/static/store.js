// What the pages share. The note is kept in this tab's memory and nowhere else.

import { ask, latest } from "./api.js";

export const store = { state: null, failure: null, note: "", onChange: () => {} };

/** Asks whether any file has changed, whoever changed it, and if so has the open page refreshed. */
export const sync = latest(
  () => ask("state", { stamp: store.failure ? "" : store.state?.stamp }),
  (state) => {
    if (!state) return;
    Object.assign(store, { state, failure: null });
    store.onChange();
  },
  (error) => {
    if (store.failure?.message === error.message) return;
    store.failure = error;
    store.onChange();
  },
);

export const link = (page, parameters = {}) => `#${page}?${new URLSearchParams(parameters)}`;

/** The loaded documents that edits are tried on. */
export function documents() {
  const { corpus, gold } = store.state.texts;
  return corpus.documents || gold.documents;
}
