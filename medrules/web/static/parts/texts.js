// Loading a corpus and gold from the page.

import { ask, send } from "../api.js";
import { field, fill, h, section } from "../dom.js";
import { t } from "../language.js";
import { store, sync } from "../store.js";
import { busy, openDialog } from "./dialog.js";
import { failure, findings } from "./findings.js";

const MAX_MEGABYTES = 64;

async function upload(kind, files, column) {
  try {
    for (const [at, file] of files.entries()) {
      if (file.size > MAX_MEGABYTES * 2 ** 20) throw new Error(t("texts.tooLarge", file.name, MAX_MEGABYTES));
      await send("texts/upload", file, { kind, name: file.name, more: at > 0, text_column: column });
    }
  } finally {
    await sync();
  }
}

function slot(kind, column) {
  const status = h(".loaded");
  const problem = h("div", { role: "alert" });
  const run = (button, action) => {
    fill(problem);
    return busy(button, action, (error) => fill(problem, failure(error))).then(draw);
  };
  const picker = h("input", { type: "file", multiple: true, hidden: true, name: kind, onchange: () => {
    const files = [...picker.files];
    picker.value = "";
    run(choose, () => upload(kind, files, column.value.trim()));
  } });
  const choose = h("button", { onclick: () => picker.click() }, t("texts.choose"));
  const forget = h("button.quiet", { onclick: () => run(forget, () => ask("texts/forget", { kind }).then(sync)) }, t("texts.forget"));

  function draw() {
    const { documents, names, failed, problems } = store.state.texts[kind];
    forget.hidden = !documents;
    fill(status,
      documents ? h("p", h("strong", t("texts.count", documents)), " ", h("span.muted", names.join(", "))) : h("p.muted", t("texts.none")),
      failed > 0 && h(".notice.warning", t("texts.failed", failed)),
      findings(problems.slice(0, 3)));
  }
  draw();
  return section(t(`texts.${kind}`), h("p", t(`texts.${kind}.about`)), h(".slot", status, forget, choose, picker), problem);
}

export function openTexts() {
  const column = h("input");
  openDialog({
    title: t("texts.title"),
    body: [h("p.muted", t("texts.private")), slot("corpus", column), slot("gold", column),
      field(t("texts.column"), column, t("texts.column.hint"))],
  });
}

export const loadButton = (words = t("texts.load")) => h("button.primary", { onclick: openTexts }, words);
