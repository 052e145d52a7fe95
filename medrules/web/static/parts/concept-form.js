// Adding a term, and editing an entry.

import { ask, latest } from "../api.js";
import { field, fill, h, onSettled, select } from "../dom.js";
import { named, t } from "../language.js";
import { store, sync } from "../store.js";
import { openDialog, toast } from "./dialog.js";
import { findings } from "./findings.js";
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

function form({ name = "", label = "disease", variants = [], codes = {}, reading = "", note = "" }, fixedLabel = false) {
  const typed = Object.entries(codes).map(([system, code]) => (system === "icd10" ? code : `${system}=${code}`));
  const controls = {
    term: h("input", { name: "term", value: name, lang: "ja" }),
    label: select(store.state.labels.map((it) => [it, named("label", it)]), { value: label, disabled: fixedLabel }),
    variants: h("textarea", { name: "variants", rows: 2, value: variants.join("\n"), lang: "ja" }),
    codes: h("input", { name: "codes", value: typed.join(", ") }),
    reading: h("input", { name: "reading", value: reading, lang: "ja" }),
    note: h("input", { name: "note", value: note }),
  };
  const own = h(".columns", field(t("codes"), controls.codes, t("form.codes.hint")), field(t("reading"), controls.reading), field(t("label"), controls.label));
  const rest = [own, field(t("variants"), controls.variants, t("form.variants.hint")), field(t("remark"), controls.note)];
  const read = () => ({
    ...Object.fromEntries(Object.entries(controls).map(([key, control]) => [key, control.value.trim()])),
    variants: split(controls.variants.value, "\n"),
    // A space before SYSTEM= also starts a code.
    codes: split(controls.codes.value, /[,、，]|\s(?=\S+=)/),
  });
  return { first: field(t("term"), controls.term), own, rest, read };
}

/** Shows the result, with what `check` has to say about it. */
export async function announce(edits, term) {
  const paths = [...new Set(edits.map((it) => it.path))];
  const words = paths.length ? t("form.saved", term, paths.join(", ")) : t("form.unchanged", term);
  const warnings = edits.flatMap((edit) => edit.warnings ?? []);
  if (warnings.length) toast([words, findings(warnings)], "warning");
  else toast(words);
  await sync();
}

/** `concept` is what the form starts with; `variantOf` names the concept that a new variant is for. */
export function addTerm(concept, { variantOf = "", done } = {}) {
  const { first, own, rest, read } = form(concept);
  const picker = conceptPicker(concept.name, variantOf, () => (own.hidden = Boolean(picker.input.value.trim())));
  own.hidden = Boolean(variantOf);
  const run = async () => {
    const fields = read();
    if (own.hidden) Object.assign(fields, { variant_of: picker.input.value.trim(), codes: [], reading: "", label: "" });
    const edits = await ask("lexicon/add", fields);
    done?.(fields.term);
    announce(edits, fields.term);
  };
  openDialog({ title: t("form.add"), body: [first, picker.element, rest, h("p.muted", t("form.where"))], actions: [{ label: t("save"), run }] });
}

/** Only what was changed goes into the local lexicon, so that a later import still updates the rest. */
export function amendConcept(concept) {
  const { rest, read } = form({ ...concept, variants: [] }, true);
  const before = read();
  const run = async () => {
    const fields = read();
    fields.codes = fields.codes.filter((it) => !before.codes.includes(it));
    for (const name of ["reading", "note"]) if (fields[name] === before[name]) fields[name] = "";
    announce(await ask("lexicon/add", fields), concept.name);
  };
  const body = [h("p.headword", { lang: "ja" }, concept.name), rest, h("p.muted", t("form.amends"))];
  openDialog({ title: t("form.edit"), body, actions: [{ label: t("save"), run }] });
}

export function editEntry({ path, entry }, done) {
  const concept = entryOf(entry);
  const { first, rest, read } = form(concept);
  const change = async (fields) => {
    const edits = await ask("lexicon/edit", { path, old: entry, new: fields });
    done(fields?.term ?? "");
    announce(edits, fields?.term ?? concept.name);
  };
  const remove = () => openDialog({
    title: t("form.remove"),
    body: h("p", t("form.remove.ask", concept.name, path)),
    actions: [{ label: t("form.remove"), kind: "danger", run: () => change(null) }],
  });
  openDialog({
    title: t("form.edit"),
    body: [h("p.muted", `${path} · ${concept.id}`), first, rest],
    actions: [{ label: `${t("form.remove")}…`, kind: "danger", run: remove }, { label: t("save"), run: () => change(read()) }],
  });
}

export async function exclude(term, undo = false) {
  await announce(await ask("lexicon/exclude", { term, undo }), term);
}

export function confirmExclusion(term) {
  openDialog({
    title: t("form.exclude"),
    body: h("p", t("form.exclude.ask", term)),
    actions: [{ label: t("form.exclude"), run: () => exclude(term) }],
  });
}
