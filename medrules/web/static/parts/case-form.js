// Making a test example from a note. It goes into version control, so it is edited and confirmed first.

import { ask } from "../api.js";
import { field, fill, h, onSettled, select } from "../dom.js";
import { named, t } from "../language.js";
import { askChange } from "./change.js";
import { openDialog } from "./dialog.js";
import { MODALITIES } from "./marks.js";

const AROUND = 8;

/** Each place of `term` in `text`, with the words around it. */
function places(text, term) {
  const found = [];
  for (let at = term ? text.indexOf(term) : -1; at >= 0; at = text.indexOf(term, at + term.length)) {
    const end = at + term.length;
    found.push(`${text.slice(Math.max(at - AROUND, 0), at)}[${term}]${text.slice(end, end + AROUND)}`.toWellFormed());
  }
  return found;
}

/** `span` is `{text, start, end}`: the whole note, and the words to test. */
export async function openCase(span, modality) {
  const excerpt = await ask("notes/excerpt", span);
  const text = h("textarea", { name: "text", rows: 4, value: excerpt.text, lang: "ja" });
  const term = h("input", { name: "term", value: excerpt.term, lang: "ja" });
  const value = select([...MODALITIES.map((each) => [each, named("modality", each)]), ["none", t("case.none")]], { name: "value", value: modality });
  const occurrence = h("select", { name: "occurrence", lang: "ja" });
  const which = field(t("case.which"), occurrence);
  const confirmed = h("input", { type: "checkbox" });

  function listPlaces(chosen = Number(occurrence.value)) {
    const found = places(text.value, term.value.trim());
    fill(occurrence, found.map((words, at) => h("option", { value: at + 1, selected: at + 1 === Math.min(chosen, found.length) }, `${at + 1}: ${words}`)));
    which.hidden = found.length < 2;
  }
  for (const control of [text, term]) onSettled(control, listPlaces);
  listPlaces(excerpt.occurrence);

  const run = () => {
    if (!confirmed.checked) throw new Error(t("case.unconfirmed"));
    return askChange("notes/case", { text: text.value, term: term.value, occurrence: Number(occurrence.value) || 1, value: value.value });
  };
  openDialog({
    title: t("case.title"),
    body: [
      h(".notice.warning", t("case.private")),
      field(t("case.text"), text, excerpt.context && t("case.context")),
      h(".columns", field(t("term"), term), field(t("case.expected"), value)),
      which,
      h("p", h("label", confirmed, " ", t("case.confirm"))),
    ],
    actions: [{ label: t("change.review"), run }],
  });
}
