// Adding a term, and editing a concept.

import { ask, latest } from "../api.js";
import { field, fill, h, onSettled, select } from "../dom.js";
import { named, t } from "../language.js";
import { store } from "../store.js";
import { askChange } from "./change.js";
import { openDialog } from "./dialog.js";
import { mainCode } from "./marks.js";

const SUGGESTED = 6;

const split = (text, separators) => text.split(separators).map((it) => it.trim()).filter(Boolean);

/** Entries travel as arrays, which is how the lexicon's cache holds them. */
export function entryOf([id, name, label, variants, codes, reading, source, note]) {
  return { id, name, label, variants, codes, reading, source, note };
}

/** A field for the name of a concept, with the concepts that are like what is typed, or else like `seed`. */
export function conceptPicker(seed, value = "", onChange = () => {}) {
  const input = h("input", { name: "concept", value, lang: "ja" });
  const choices = h(".choices");
  const choice = ({ concept }) => h("button.small", { lang: "ja", onclick: () => {
    input.value = input.value === concept.name ? "" : concept.name;
    onChange();
  } }, concept.name, mainCode(concept.codes));
  const suggest = latest(
    () => (input.value.trim() || seed ? ask("lexicon/search", { query: input.value.trim() || seed }) : { hits: [] }),
    ({ hits }) => fill(choices, hits.slice(0, SUGGESTED).map(choice)),
    () => fill(choices));
  onSettled(input, () => {
    onChange();
    suggest();
  });
  suggest();
  return { input, element: h("div", field(t("form.variantOf"), input, t("form.variantOf.hint")), choices) };
}

function form({ name = "", label = "disease", variants = [], codes = {}, reading = "", note = "" }) {
  const typed = Object.entries(codes).map(([system, code]) => (system === "icd10" ? code : `${system}=${code}`));
  const controls = {
    term: h("input", { name: "term", value: name, lang: "ja" }),
    label: select(store.state.labels.map((it) => [it, named("label", it)]), { value: label }),
    variants: h("textarea", { name: "variants", rows: 2, value: variants.join("\n"), lang: "ja" }),
    codes: h("input", { name: "codes", value: typed.join(", ") }),
    reading: h("input", { name: "reading", value: reading, lang: "ja" }),
    note: h("input", { name: "note", value: note }),
  };
  const details = h(".columns", field(t("codes"), controls.codes, t("form.codes.hint")), field(t("reading"), controls.reading), field(t("label"), controls.label));
  const rest = [details, field(t("variants"), controls.variants, t("form.variants.hint")), field(t("remark"), controls.note)];
  const read = () => ({
    ...Object.fromEntries(Object.entries(controls).map(([key, control]) => [key, control.value.trim()])),
    variants: split(controls.variants.value, "\n"),
    // A space before SYSTEM= also starts a code.
    codes: split(controls.codes.value, /[,、，]|\s(?=\S+=)/),
  });
  return { first: field(t("term"), controls.term), details, rest, read };
}

/** `concept` is what the form starts with; `variantOf` names the concept that a new variant is for. */
export function addTerm(concept, { variantOf = "", done } = {}) {
  const { first, details, rest, read } = form(concept);
  const picker = conceptPicker(concept.name, variantOf, () => (details.hidden = Boolean(picker.input.value.trim())));
  details.hidden = Boolean(variantOf);
  const run = () => {
    const fields = read();
    if (details.hidden) Object.assign(fields, { variant_of: picker.input.value.trim(), codes: [], reading: "", label: "" });
    return askChange("lexicon/add", fields, () => done?.(fields.term));
  };
  openDialog({ title: t("form.add"), body: [first, picker.element, rest, h("p.muted", t("form.where"))], actions: [{ label: t("change.review"), run }] });
}

/** The form has the concept as extraction sees it, whichever lexicons its parts are in. */
export function editConcept(term, { concept, sources }, done) {
  const variants = [...new Set(sources.flatMap(({ entry }) => entryOf(entry).variants))];
  const { first, rest, read } = form({ ...concept, variants });
  const run = () => {
    const fields = read();
    return askChange("lexicon/edit", { term, shown: concept, new: fields }, () => done(fields.term));
  };
  openDialog({ title: t("form.edit"), body: [first, rest, h("p.muted", t("form.amends"))], actions: [{ label: t("change.review"), run }] });
}
