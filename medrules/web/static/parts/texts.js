// Loading a corpus and gold from the page, and downloading the results for them.

import { ask, download, sendFile } from "../api.js";
import { field, fill, h, section, select } from "../dom.js";
import { t } from "../language.js";
import { documents, store, sync } from "../store.js";
import { busy, openDialog } from "./dialog.js";
import { failure, findings } from "./findings.js";
import { remainder } from "./lists.js";

const FORMATS = ["xlsx", "csv", "jsonl", "html"];

/** A file that cannot be read costs no other. Resolves to the errors, each with its file's name. */
async function upload(kind, files, columns) {
  const errors = [];
  for (const [at, file] of files.entries()) {
    await sendFile("texts/upload", file, { kind, more: at > errors.length, text_columns: columns }).catch((error) => errors.push([file.name, error]));
  }
  await sync();
  return errors;
}

function slot(kind, columns) {
  // The files last chosen, to read again with other columns.
  let files = [];
  const status = h(".loaded", { role: "status" });
  const problem = h("div", { role: "alert" });
  const run = (button, action) => {
    fill(problem);
    return busy(button, action, (error) => fill(problem, failure(error))).then(draw);
  };
  const read = (button) => run(button, async () => {
    const errors = await upload(kind, files, columns.value);
    fill(problem, errors.map(([name, error]) => [h("p", h("strong", t("texts.notLoaded", name))), failure(error)]));
  });
  const picker = h("input", { type: "file", multiple: true, hidden: true, name: kind, onchange: () => {
    files = [...picker.files];
    picker.value = "";
    read(choose);
  } });
  const choose = h("button", { autofocus: kind === "corpus", onclick: () => picker.click() }, t("texts.choose"));
  const again = h("button", { onclick: () => read(again) }, t("texts.again"));
  const unload = async () => {
    await ask("texts/forget", { kind });
    await sync();
    choose.focus();
  };
  const forget = h("button.quiet", { onclick: () => run(forget, unload) }, t("texts.forget"));

  function draw() {
    const loaded = store.state.texts[kind];
    forget.hidden = !loaded.documents;
    again.hidden = !files.length;
    const names = [...loaded.names, loaded.files > loaded.names.length && t("list.more", loaded.files - loaded.names.length)];
    fill(status,
      loaded.documents ? h("p", h("strong", t("texts.count", loaded.documents)), " ", h("span.muted", names.filter(Boolean).join(", "))) : h("p.muted", t("texts.none")),
      loaded.failed > 0 && h(".notice.warning", t("texts.failed", loaded.failed)),
      findings(loaded.problems), remainder(loaded.problems.length, loaded.problem_count));
  }
  draw();
  return section(t(`texts.${kind}`), h("p", t(`texts.${kind}.about`)), h(".slot", status, choose, again, forget, picker), problem);
}

function results() {
  const format = select(FORMATS.map((name) => [name, t(`results.format.${name}`)]), { name: "format", "aria-label": t("export.as") });
  const problem = h("div", { role: "alert" });
  const run = async () => {
    fill(problem);
    if (!documents()) throw new Error(t("results.noNotes"));
    await download("texts/results", { format: format.value }, `medrules-results.${format.value}`);
  };
  const button = h("button", { onclick: () => busy(button, run, (error) => fill(problem, failure(error))) }, t("results.download"));
  return section(t("results"), h("p", t("results.about")), h(".actions", format, button), problem);
}

export function openTexts() {
  const columns = h("input", { name: "columns" });
  openDialog({
    title: t("texts.title"),
    body: [h("p.muted", t("texts.private")), slot("corpus", columns), field(t("texts.column"), columns, t("texts.column.hint")), slot("gold", columns), results()],
  });
}

export const loadButton = (words = t("texts.load")) => h("button.primary", { onclick: openTexts }, words);
