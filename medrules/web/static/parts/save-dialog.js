// Saving a file: its diff and its effect on the corpus first, and a way out of a conflict.

import { ask } from "../api.js";
import { fill, h, section } from "../dom.js";
import { t } from "../language.js";
import { documents } from "../store.js";
import { openDialog } from "./dialog.js";
import { brokenView, effectView } from "./effects.js";
import { diffView, failure, findings } from "./findings.js";

/** `onRebase(base, text)` puts `text` in the editor, as an edit of the file as it now is. */
function openConflict({ path, text }, conflict, onRebase) {
  openDialog({
    title: t("conflict.title"),
    wide: true,
    body: [
      h(".notice.warning", t("conflict.about", path)),
      section(t("conflict.theirs"), diffView(conflict.diff)),
      h("p", t(conflict.merged === null ? "conflict.overlap" : "conflict.apart")),
    ],
    actions: [
      { label: t("conflict.keepMine"), kind: "danger", run: () => onRebase(conflict.text, text) },
      conflict.merged !== null && { label: t("conflict.merge"), run: () => onRebase(conflict.text, conflict.merged) },
    ],
  });
}

/** `draft` is `{path, base, text}`. */
export async function openSave(draft, { onSaved, onRebase }) {
  const { diff, errors } = await ask("rules/diff", draft);
  const effect = h("div", documents() ? h("p.working.muted", t("save.running", documents())) : h("p.muted", t("save.noCorpus")));
  const tests = h("div", h("p.working.muted", t("working")));
  const run = async () => {
    try {
      onSaved(await ask("rules/save", draft));
    } catch (error) {
      if (!error.conflict) throw error;
      openConflict(draft, error.conflict, onRebase);
    }
  };
  openDialog({
    title: t("save.title", draft.path),
    wide: true,
    body: [
      errors.length > 0 && [h(".notice.error", t("save.errors")), findings(errors.slice(0, 3))],
      section(t("save.diff"), diffView(diff)),
      section(t("rules.examples"), tests),
      section(t("save.effect"), effect),
    ],
    actions: [errors.length ? { label: t("save.anyway"), kind: "danger", run } : { label: t("save"), run }],
  });
  ask("rules/broken", draft).then(brokenView, failure).then((view) => fill(tests, view));
  if (documents()) ask("rules/effect", draft).then(effectView, failure).then((view) => fill(effect, view));
}
