// The Try page: a note, its mentions by modality, and the reasons for one of them.

import { ask, latest } from "../api.js";
import { card, empty, fill, h, onSettled, refill } from "../dom.js";
import { named, t } from "../language.js";
import { factList } from "../parts/fact-list.js";
import { failure } from "../parts/findings.js";
import { MODALITIES, badge, mainCode, marked, selectedSpan, spanOf } from "../parts/marks.js";
import { factView, mentionView, missView } from "../parts/trace.js";
import { restoreNote, showNote, store } from "../store.js";

// The length of the longest term, past which a selection is for copying.
const LONGEST_SPAN = 200;

/** Cues that touch are shown as one. */
const cueWords = (cues) =>
  cues.map((it, at) => (cues[at - 1]?.end === it.start ? "" : " ‹") + it.text + (cues[at + 1]?.start === it.end ? "" : "›")).join("");

export default function () {
  let result = { text: "", mentions: [], facts: [] };
  let span = null;
  // The index of the fact that is explained, in place of a span.
  let fact = -1;
  // The span that a link from another page points at.
  let asked = null;

  const note = h("textarea.note", { id: "note", lang: "ja", placeholder: t("try.paste"), "aria-label": t("try.note") });
  const reading = h(".scroll.padded.marked", { id: "reading", lang: "ja" });
  const [list, why, total] = [h(".scroll", { id: "mentions" }), h(".scroll.padded", { id: "why" }), h("span.count")];
  const back = h("button.quiet", { id: "restore", onclick: () => put(restoreNote) }, t("try.restore"));
  const isChosen = (it) => it.start === span?.start && it.end === span.end;

  const read = latest(
    async () => ({ text: store.note, ...(await ask("notes/read", { text: store.note })) }),
    (answer) => {
      if (answer.text !== result.text) span = null;
      if (asked || JSON.stringify(answer.facts) !== JSON.stringify(result.facts)) fact = -1;
      result = answer;
      choose(asked ?? span, fact);
      if (asked) reading.querySelector("[aria-current], .asked")?.scrollIntoView({ block: "center" });
      asked = null;
    },
    (error) => {
      result = { text: "", mentions: [], facts: [] };
      choose(null);
      fill(reading, failure(error));
    });

  const explain = latest(
    async () => {
      const { text, mentions } = result;
      if (fact >= 0) return factView(await ask("notes/why-fact", { text, fact }));
      if (!span) return empty(t("try.pick"), t("try.pick.about"));
      const [place, mention] = [{ text, start: span.start, end: span.end }, mentions.find(isChosen)];
      const answer = await ask("notes/why", place);
      return answer.missed ? missView(answer, place) : mention && mentionView(mention, answer, place);
    },
    (view) => refill(why, view),
    (error) => fill(why, failure(error)));

  function choose(chosenSpan, chosenFact = -1) {
    [span, fact] = [chosenSpan, chosenFact];
    const { text, mentions, facts } = result;
    const slots = Object.values(facts[fact]?.slots ?? {}).filter((slot) => slot.text);
    const mention = mentions.find(isChosen);
    const stress = { cue: mentions.flatMap((it) => it.cues), asked: mention ? mention.cues : [span, ...slots].filter(Boolean) };
    refill(reading, text.trim() ? marked(text, mentions, { stress, choose }) : empty(t("try.start"), t("try.start.about")));
    const element = mention && reading.querySelector(`[data-start="${mention.start}"]`);
    if (element) {
      element.ariaCurrent = true;
      element.scrollIntoView({ block: "nearest" });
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
    }), factList(result.facts, fact, (index) => choose(null, index)), text.trim() && !mentions.length && !result.facts.length && empty(t("try.nothing")));
    list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }

  const select = (chosen) => chosen && chosen.end - chosen.start <= LONGEST_SPAN && choose(chosen);

  function drawNote() {
    if (note.value !== store.note) note.value = store.note;
    back.hidden = !store.setAside.length;
  }

  function put(change) {
    change();
    drawNote();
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

  const replacing = (words, text) => h("button.quiet", { onclick: () => put(() => showNote(text)) }, words);
  const tools = [back, replacing(t("try.sample"), t("try.sampleText")), replacing(t("try.clear"), "")];
  return {
    element: h(".page.try",
      h(".stack", card("", t("try.note"), tools, note), card("", t("try.result"), h("small.muted", t("try.hint")), reading)),
      card("", [t("try.mentions"), total], h("small.muted", t("try.columns")), list),
      card("", t("try.why"), null, why)),
    show({ start, end }) {
      drawNote();
      asked = end ? { start: Number(start), end: Number(end) } : null;
    },
    refresh: read,
  };
}
