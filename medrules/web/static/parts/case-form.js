// Making a test example from a note. It goes into version control, so it is edited and confirmed first.

import { ask } from "../api.js";
import { field, h, select } from "../dom.js";
import { named, t } from "../language.js";
import { sync } from "../store.js";
import { openDialog, toast } from "./dialog.js";
import { placeLink } from "./findings.js";
import { MODALITIES } from "./marks.js";

export function openCase(sentence, span, modality) {
  const text = h("textarea", { name: "text", rows: 3, value: sentence, lang: "ja" });
  const term = h("input", { name: "term", value: span, lang: "ja" });
  const value = select([...MODALITIES.map((it) => [it, named("modality", it)]), ["none", t("case.none")]], { value: modality });
  const confirmed = h("input", { type: "checkbox" });
  const run = async () => {
    if (!confirmed.checked) throw new Error(t("case.unconfirmed"));
    const { at, status } = await ask("notes/case", { text: text.value, term: term.value, value: value.value });
    await sync();
    toast([t(status === "passed" ? "case.passes" : "case.fails"), " ", placeLink(at)], status === "passed" ? "good" : "warning");
  };
  openDialog({
    title: t("case.title"),
    body: [
      h(".notice.warning", t("case.private")),
      field(t("case.text"), text),
      h(".columns", field(t("term"), term, t("case.first")), field(t("case.expected"), value)),
      h("p", h("label", confirmed, " ", t("case.confirm"))),
    ],
    actions: [{ label: t("save"), run }],
  });
}
