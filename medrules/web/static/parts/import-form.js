// Importing a master or another dictionary, as it was downloaded.

import { sendFile } from "../api.js";
import { field, h, select } from "../dom.js";
import { named, t } from "../language.js";
import { store } from "../store.js";
import { confirmChange } from "./change.js";
import { openDialog } from "./dialog.js";

const COLUMNS = ["term", "standard_name", "code"];

/** `kinds` says of each kind of file whether it `has_columns` and whether it is `named` by the user. */
export function openImport(kinds) {
  const kind = select(Object.keys(kinds).map((name) => [name, named("import.kind", name)]), { name: "kind", onchange: adapt });
  const picker = h("input", { type: "file", name: "dictionary" });
  const name = h("input", { name: "lexicon" });
  const label = select([["", t("import.usualLabel")], ...store.state.labels.map((each) => [each, named("label", each)])]);
  const columns = COLUMNS.map((role) => h("input", { name: role }));
  const force = h("input", { type: "checkbox", name: "force" });
  const naming = h(".columns", field(t("import.name"), name, t("import.name.hint")), field(t("label"), label));
  const choosing = h("div", h(".columns", columns.map((input) => field(t(`import.${input.name}`), input))), h("small.muted", t("import.columns.hint")));

  function adapt() {
    naming.hidden = !kinds[kind.value].named;
    choosing.hidden = !kinds[kind.value].has_columns;
  }

  async function run() {
    const [file] = picker.files;
    if (!file) throw new Error(t("import.noFile"));
    const given = [...(naming.hidden ? [] : [["lexicon", name], ["label", label]]), ...(choosing.hidden ? [] : columns.map((input) => [input.name, input]))];
    const options = Object.fromEntries(given.map(([key, control]) => [key, control.value.trim()]));
    return confirmChange(await sendFile("lexicon/import", file, { kind: kind.value, force: force.checked, ...options }));
  }

  adapt();
  openDialog({
    title: t("import.title"),
    body: [field(t("import.kind"), kind), field(t("file"), picker, t("import.file.hint")), naming, choosing, h("p", h("label", force, " ", t("import.force")))],
    actions: [{ label: t("change.review"), run }],
  });
}
