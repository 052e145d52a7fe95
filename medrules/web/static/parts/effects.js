// What a change would do: the tests that it breaks, and the results that it alters.

import { h } from "../dom.js";
import { named, number, t } from "../language.js";
import { factChangeView } from "./fact-list.js";
import { finding } from "./findings.js";
import { abridged } from "./lists.js";
import { comparison } from "./marks.js";
import { exampleRow } from "./results.js";

const BROKEN_SHOWN = 3;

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

export function effectView({ documents: read, changed, total, counts, scores, changes, facts }) {
  if (!total) return h("p", t("save.noChange", read));
  const f1 = scores["exact+modality"]?.map((it) => (it.f1 * 100).toFixed(1)).join(" → ");
  return [
    h("p", t("save.changed", changed, read), " ", Object.entries(counts).map(([kind, count]) => h(`span.tag.${kind}`, `${named("change", kind)} ${number(count)}`))),
    f1 && h("p", `${t("scores.exact+modality")}: `, h("strong", f1)),
    h("ul.rows.changes", changes.map(changeView), facts.map(factChangeView)),
    total > changes.length + facts.length && h("p.muted", t("save.first", changes.length + facts.length, total)),
  ];
}

/** An outcome with the status "error" is no test: it keeps the profiles that it names from loading. */
export function brokenView(broken) {
  if (!broken.length) return h("p", "✓ ", t("save.noneBroken"));
  const [errors, tests] = [true, false].map((wanted) => broken.filter(({ status }) => (status === "error") === wanted));
  const errorRow = ({ at, name, text, problem }) => finding({ severity: "error", message: text, hint: problem, at, related: [], name: t("save.profiles", name) });
  const list = (words, rows, draw) => rows.length > 0 && h("details.broken", { open: true }, h("summary", words), abridged("ul.rows", rows, draw, BROKEN_SHOWN));
  return [list(t("save.errors"), errors, errorRow), list(t("save.broken", tests.length), tests, exampleRow)];
}
