// One proposal: its evidence, and what accepting it would change.

import { h, section } from "../dom.js";
import { language, t } from "../language.js";
import { link } from "../store.js";
import { diffView } from "./findings.js";
import { abridged } from "./lists.js";
import { comparison, mainCode } from "./marks.js";

const SHOWN = 4;

export const actionTag = (action) => h(`span.tag.${action}`, t(`review.action.${action}`));

export function describe({ action, concept, phrase, term, word_list }) {
  if (action === "cue") return t("review.cueOf", word_list);
  if (action === "exclude") return phrase ? t("review.excludeIn", term, phrase) : t("review.excludeAll", term);
  return concept ? t("review.variantOf", concept.name) : t("review.newConcept");
}

export function evidenceView({ evidence, frequency }) {
  const sentence = (it) => h("li", h(".grow", { lang: "ja" }, it.before, h("span.found", it.term), it.after), h("small.muted", it.document));
  const pattern = (it) => h("li", h("code", { lang: "ja" }, it.text), h("span.grow.muted", t("review.like", it.seeds.join("、"))), h("small.muted", it.reliability.toFixed(2)));
  const neighbour = (it) => h("a.term", { href: link("lexicon", { term: it.surface }), lang: "ja" }, it.surface, mainCode(it.codes));
  return [
    section(t("review.someOf", evidence.sentences.length, Math.max(frequency, evidence.sentences.length)), abridged("ul.rows", evidence.sentences, sentence, SHOWN)),
    section(t("review.why"), h("p", evidence.translations[language] ?? evidence.reason), abridged("ul.rows", evidence.patterns, pattern, SHOWN)),
    evidence.nearest.length > 0 && section(t("review.nearest"), h("p", evidence.nearest.map(neighbour))),
  ];
}

function effectView(effect) {
  const remarked = (marks) => marks.map((it) => ({ ...it, remark: [it.concept || t("noConcept"), it.codes.icd10].filter(Boolean).join(" ") }));
  const { added, removed, resized, relabelled, recoded } = effect;
  const counts = Object.entries({ gained: added, lost: removed, resized, relabelled, recoded }).filter(([, count]) => count);
  return [
    h("p", counts.map(([kind, count]) => h("span.tag", `${t(`change.${kind}`)} ${count}`)), !counts.length && t("change.none"), " ",
      h("span.muted", t(effect.tried < effect.sentences ? "review.inFirst" : "review.inSentences", effect.sentences, effect.tried))),
    effect.examples.map((it) => comparison(it.text, [t("before"), remarked(it.before)], [t("after"), remarked(it.after)])),
  ];
}

export function previewView({ objection, diff, effect }) {
  if (objection) return h(".notice.warning", t("review.objection"), " ", objection);
  return [
    section("lexicons/approved.yaml", diff ? diffView(diff, { context: false }) : h(".diff", h(".same", "…"))),
    section(t("review.effect"), effect ? effectView(effect) : h("p.muted", t("review.noSentences"))),
  ];
}
