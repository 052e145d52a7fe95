// Beside the editor: the pasted note, as the text being typed reads it.

import { ask, latest } from "../api.js";
import { card, fill, h, onSettled } from "../dom.js";
import { t } from "../language.js";
import { store } from "../store.js";
import { failure } from "./findings.js";
import { marked } from "./marks.js";

function without(mentions, others) {
  const answer = ({ start, end, label, attributes, concept }) => JSON.stringify([start, end, label, attributes, concept]);
  const known = new Set(others.map(answer));
  return mentions.filter((mention) => !known.has(answer(mention)));
}

/** `unsaved` gives the text being typed, by path. */
export function createLiveNote(unsaved) {
  const note = h("textarea.note", { lang: "ja", placeholder: t("try.paste"), "aria-label": t("try.note") });
  const [reading, changes] = [h(".scroll.results.marked", { id: "live", lang: "ja" }), h("span")];

  /** What the edit changes is framed, and scrolled to. */
  function draw(answer) {
    const { text, mentions = [], saved } = answer ?? {};
    const [come, gone] = saved ? [without(mentions, saved), without(saved, mentions)] : [[], []];
    const lost = gone.filter((old) => !mentions.some(({ start, end }) => start < old.end && old.start < end));
    const stress = { cue: mentions.flatMap(({ cues }) => cues), lost };
    fill(reading, answer ? marked(text, mentions, { stress }) : h("p.muted", t("rules.note.about")));
    for (const { start } of come) reading.querySelector(`[data-start="${start}"]`).ariaCurrent = true;
    reading.querySelector("[aria-current], .lost")?.scrollIntoView({ block: "nearest" });
    const count = come.length + lost.length;
    fill(changes, saved && h(count ? "span.tag.warning" : "span.tag", t("rules.note.changes", count)));
  }

  const read = latest(
    async () => {
      const text = store.note;
      return text.trim() ? { text, ...(await ask("notes/read", { text, overlay: unsaved() })) } : null;
    },
    draw,
    (error) => [fill(reading, failure(error)), fill(changes)]);

  note.addEventListener("input", () => (store.note = note.value));
  onSettled(note, read);
  return { element: card("", t("rules.note"), changes, note, reading), read, show: () => (note.value = store.note) };
}
