// Saving a file: its diff and its effect on the corpus first, and a way out of a conflict.

import { ask } from "../api.js";
import { fill, h, section } from "../dom.js";
import { named, number, t } from "../language.js";
import { documents } from "../store.js";
import { openDialog } from "./dialog.js";
import { factChangeView } from "./fact-list.js";
import { diffView, failure, findings } from "./findings.js";
import { comparison } from "./marks.js";
import { exampleRow } from "./results.js";

const BROKEN_SHOWN = 50;

/** Two mentions that look alike differ in their concept or in an attribute, which is then spelt out. */
function changeView({ kind, document, verdict, text, before, after }) {
  const hidden = kind === "relabelled" && before[0].modality === after[0].modality && before[0].label === after[0].label;
  const remark = ({ concept, attributes }) => {
    if (kind === "recoded") return concept ? [concept.name, ...Object.values(concept.codes)].join(" ") : t("noConcept");
    return hidden && Object.values(attributes).map((it) => named("modality", it)).join(", ");
  };
  const remarked = (mentions) => mentions.map((it) => ({ ...it, remark: remark(it) }));
  return h("li",
    h("p.places", h("span.tag", named("change", kind)), verdict && h(`span.tag.${verdict}`, named("change", verdict)), h("span.muted", document)),
    comparison(text, [t("before"), remarked(before)], [t("after"), remarked(after)]));
}

function effectView({ documents: read, changed, total, counts, scores, changes, facts }) {
  if (!total) return h("p", t("save.noChange", read));
  const f1 = scores["exact+modality"]?.map((it) => (it.f1 * 100).toFixed(1)).join(" → ");
  return [
    h("p", t("save.changed", changed, read), " ", Object.entries(counts).map(([kind, count]) => h(`span.tag.${kind}`, `${named("change", kind)} ${number(count)}`))),
    f1 && h("p", `${t("scores.exact+modality")}: `, h("strong", f1)),
    h("ul.rows.changes", changes.map(changeView), facts.map(factChangeView)),
    total > changes.length + facts.length && h("p.muted", t("save.first", changes.length + facts.length, total)),
  ];
}

const brokenView = (broken) => (broken.length
  ? h("details.broken", h("summary", t("save.broken", broken.length)), h("ul.rows", broken.slice(0, BROKEN_SHOWN).map(exampleRow)))
  : h("p", "✓ ", t("save.noneBroken")));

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
