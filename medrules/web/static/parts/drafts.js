// Unsaved text by path, with the text that it started from. It outlives a reload, but not the tab.

const drafts = new Map(JSON.parse(sessionStorage.getItem("drafts") ?? "[]"));

export const draftOf = (path) => drafts.get(path);

export function keepDraft(path, base, text) {
  if (text === base) drafts.delete(path);
  else drafts.set(path, { base, text });
  try {
    sessionStorage.setItem("drafts", JSON.stringify([...drafts]));
  } catch {
    // The storage is full. The drafts are still in memory, and leaving the page asks first.
  }
}

addEventListener("beforeunload", (event) => drafts.size && event.preventDefault());
