// The Try page: a note, its mentions by modality, and the reasons for one of them.

import { ask, latest } from "../api.js";
import { card, empty, fill, h, onSettled, refill } from "../dom.js";
import { named, t } from "../language.js";
import { factList } from "../parts/fact-list.js";
import { failure } from "../parts/findings.js";
import { MODALITIES, badge, mainCode, marked, selectedSpan, spanOf } from "../parts/marks.js";
import { mentionView, missView } from "../parts/trace.js";
import { store } from "../store.js";

// The length of the longest term, past which a selection is for copying.
const LONGEST_SPAN = 200;

/** Cues that touch are shown as one. */
const cueWords = (cues) =>
  cues.map((it, at) => (cues[at - 1]?.end === it.start ? "" : " ‹") + it.text + (cues[at + 1]?.start === it.end ? "" : "›")).join("");

export default function () {
  let result = { text: "", mentions: [] };
  let span = null;
  // The span that a link from another page points at.
  let asked = null;

  const note = h("textarea.note", { id: "note", lang: "ja", placeholder: t("try.paste"), "aria-label": t("try.note") });
  const reading = h(".scroll.padded.marked", { id: "reading", lang: "ja" });
  const [list, why, total] = [h(".scroll", { id: "mentions" }), h(".scroll.padded", { id: "why" }), h("span.count")];
  const isChosen = (it) => it.start === span?.start && it.end === span.end;

  const read = latest(
    async () => ({ text: store.note, ...(await ask("notes/read", { text: store.note })) }),
    (answer) => {
      if (answer.text !== result.text) span = null;
      result = answer;
      choose(asked ?? span);
      if (asked) reading.querySelector("[aria-current], .asked")?.scrollIntoView({ block: "center" });
      asked = null;
    },
    (error) => {
      result = { text: "", mentions: [] };
      choose(null);
      fill(reading, failure(error));
    });

  const explain = latest(
    () => span && ask("notes/why", { text: result.text, start: span.start, end: span.end }),
    (answer) => {
      const mention = result.mentions.find(isChosen);
      if (!answer || !span) fill(why, empty(t("try.pick"), t("try.pick.about")));
      else refill(why, answer.missed ? missView(answer) : mention && mentionView(mention, answer));
    },
    (error) => fill(why, failure(error)));

  function choose(chosen) {
    span = chosen;
    const { text, mentions } = result;
    const mention = mentions.find(isChosen);
    const focused = reading.contains(document.activeElement);
    const stress = { cue: mentions.flatMap((it) => it.cues), asked: mention ? mention.cues : [span].filter(Boolean) };
    fill(reading, text.trim() ? marked(text, mentions, { stress, choose }) : empty(t("try.start"), t("try.start.about")));
    const element = mention && reading.querySelector(`[data-start="${mention.start}"]`);
    if (element) {
      element.ariaCurrent = true;
      element.scrollIntoView({ block: "nearest" });
      if (focused) element.focus();
    }
    drawList();
    explain();
  }

  function drawList() {
    const { text, mentions } = result;
    const row = (it) => h("li.choosable", { "aria-current": isChosen(it), onclick: () => choose(it), lang: "ja" },
      h(".grow", h("button.link", it.text),
        it.label !== "disease" && h("small.muted", named("label", it.label)),
        it.cues.length > 0 && h("small.muted", { title: t("try.cues") }, cueWords(it.cues))),
      mainCode(it.concept?.codes));
    fill(total, mentions.length);
    refill(list, MODALITIES.map((modality) => {
      const own = mentions.filter((it) => it.modality === modality);
      return own.length > 0 && h("section", h("h3.group", badge(modality), h("span.count", own.length)), h("ul.rows.mentions", own.map(row)));
    }), factList(result.facts), text.trim() && !mentions.length && !result.facts?.length && empty(t("try.nothing")));
    list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }

  const select = (chosen) => chosen && chosen.end - chosen.start <= LONGEST_SPAN && choose(chosen);

  function put(text) {
    note.value = store.note = text;
    note.setSelectionRange(0, 0);
    note.focus();
    read();
  }

  note.addEventListener("input", () => (store.note = note.value));
  onSettled(note, read);
  reading.addEventListener("mouseup", () => setTimeout(() => select(selectedSpan(reading))));
  // Selecting in the text box does the same, and needs no mouse.
  for (const name of ["mouseup", "keyup"]) {
    note.addEventListener(name, (event) => {
      const { value, selectionStart: start, selectionEnd: end } = note;
      if (!event.isComposing && value === result.text) select(spanOf(value.slice(0, start), value.slice(start, end)));
    });
  }

  const tools = [h("button.quiet", { onclick: () => put(t("try.sampleText")) }, t("try.sample")), h("button.quiet", { onclick: () => put("") }, t("try.clear"))];
  return {
    element: h(".page.try",
      h(".stack", card("", t("try.note"), tools, note), card("", t("try.result"), h("small.muted", t("try.hint")), reading)),
      card("", [t("try.mentions"), total], h("small.muted", t("try.columns")), list),
      card("", t("try.why"), null, why)),
    show({ start, end }) {
      if (note.value !== store.note) note.value = store.note;
      asked = end ? { start: Number(start), end: Number(end) } : null;
    },
    refresh: read,
  };
}
