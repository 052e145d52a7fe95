// Asking for the ICD-10 code of a mark. Typing a name in place of a code offers the codes of that name.

import { ask, latest } from "../api.js";
import { field, fill, h, onSettled } from "../dom.js";
import { t } from "../language.js";
import { openDialog } from "./dialog.js";
import { mainCode } from "./marks.js";

const SUGGESTED = 8;

/** A `blind` reader is offered nothing unasked, as the first offer would be the rules' own answer. */
export function askCode(words, code, save, blind) {
  const input = h("input", { name: "code", value: code });
  const choices = h(".choices");
  const query = () => (input.value.trim() !== code && input.value.trim()) || (blind ? "" : words);
  const choice = ({ concept }) => h("button.small", { lang: "ja", onclick: () => {
    input.value = concept.codes.icd10;
    input.focus();
  } }, concept.name, mainCode(concept.codes));
  const suggest = latest(
    () => (query() ? ask("lexicon/search", { query: query() }) : { hits: [] }),
    ({ hits }) => fill(choices, hits.filter(({ concept }) => concept.codes.icd10).slice(0, SUGGESTED).map(choice)),
    () => fill(choices));
  onSettled(input, suggest);
  suggest();
  const body = [field(t("labelling.code"), input, t("labelling.code.hint")), choices];
  openDialog({ title: words.trim() || t("labelling.code"), body, actions: [{ label: t("apply"), run: () => save(input.value.trim()) }] });
  input.select();
}
