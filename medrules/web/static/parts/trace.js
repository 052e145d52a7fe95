// The right-hand side of the Try page: how a mention came about, or why a span gave none.

import { facts, h, section } from "../dom.js";
import { language, named, t } from "../language.js";
import { link, store } from "../store.js";
import { openCase } from "./case-form.js";
import { addTerm, confirmExclusion } from "./concept-form.js";
import { placeLink, placeWords } from "./findings.js";
import { badge, codeChips } from "./marks.js";

const sectionTitle = (name) => (language === "ja" && store.state.sections[name]) || name;

// The order in which a reader wants the steps. Kinds that are not here are folded away.
const STAGES = [
  ["selected", "misaligned", "ignored", "excluded", "overlapped", "join", "take", "absorb", "stop"],
  ["cue", "barrier"],
  ["decided"],
  ["gather", "share", "recode", "refuse", "keep", "strip", "omit", "read", "widen", "respell", "equate", "overlook", "row", "concept", "append"],
];

function stageOf({ kind, rule, detail }) {
  const unremarkable = kind === "decided" && !rule && !detail.startsWith("certainty");
  return unremarkable ? -1 : STAGES.findIndex((it) => it.includes(kind));
}

function wordsOf({ kind, text, detail, rule, about }) {
  if (kind === "decided") {
    const [axis, value] = detail.split("=");
    return t(rule ? "step.decided" : "step.default", text, named("axis", axis), named("modality", value));
  }
  const key = { selected: rule ? "matched" : "listed", concept: `concept.${detail}` }[kind] ?? kind;
  const words = t(`step.${key}`, text, kind === "cue" ? named("modality", detail) : detail, about);
  return words === `step.${key}` ? `${kind}: ${text} ${detail}` : words;
}

/** A rule's step leads to its line, and a lexicon's to the concept. `previous` is the step shown above. */
function stepView(step, previous) {
  const { at, rule, source, text, kind, detail } = step;
  const term = (kind === "selected" && detail) || text;
  const place = !rule && at ? h("a.place", { href: link("lexicon", { term }), title: source }, placeWords(at)) : placeLink(at);
  if (rule) place.title = source;
  const repeated = String(previous?.at) === String(at);
  return h("li", h("span", wordsOf(step)), at && !repeated && h("p.places", rule && h("code", rule), place));
}

function stepsView(steps) {
  const listed = (own) => h("ol.steps", own.map((it, at) => stepView(it, own[at - 1])));
  const main = steps.filter((it) => stageOf(it) >= 0).sort((a, b) => stageOf(a) - stageOf(b) || (stageOf(a) === 1 && a.start - b.start));
  const minor = steps.filter((it) => stageOf(it) < 0);
  return [
    main.length > 0 && section(t("try.steps"), listed(main)),
    minor.length > 0 && h("details.minor", h("summary", t("try.otherSteps", minor.length)), listed(minor)),
  ];
}

const tokensView = (tokens, open) =>
  h("details", { open }, h("summary", t("try.tokens")), h(".tokens", { lang: "ja" }, tokens.map((it) => h("span", it.text, h("small", it.pos)))));

const modifierView = ({ text, codes }) =>
  h("span.tag", { lang: "ja" }, text, " ", Object.values(codes)[0] ?? t("try.uncoded"));

const caseButton = (sentence, term, modality) => h("button", { onclick: () => openCase(sentence, term, modality) }, t("try.addCase"));

export function mentionView(mention, { steps, tokens, sentence }) {
  const { text, concept, label, modality, attributes, section: heading } = mention;
  return [
    h("h3.headword", h("span", { lang: "ja" }, text), badge(modality), label !== "disease" && h("span.tag", named("label", label))),
    facts([
      [t("concept"), concept
        ? [h("a", { href: link("lexicon", { term: concept.name }), lang: "ja" }, concept.name), " ", concept.match !== "exact" && h("span.tag", t(`try.match.${concept.match}`))]
        : h("span.muted", t("noConcept"))],
      [t("codes"), codeChips(concept?.codes)],
      [t("try.modifiers"), concept?.modifiers.length > 0 && concept.modifiers.map(modifierView)],
      [t("try.attributes"), Object.entries(attributes).map(([axis, value]) => h("span.tag", { title: named("axis", axis) }, named("modality", value)))],
      [t("try.section"), heading && sectionTitle(heading)],
    ]),
    h(".actions",
      label === "disease" && caseButton(sentence, text, modality),
      concept?.match !== "exact" && h("button", { onclick: () => addTerm({ name: text, label }) }, t("try.addTerm")),
      h("button", { onclick: () => confirmExclusion(text) }, t("try.exclude"))),
    stepsView(steps),
    tokensView(tokens, false),
  ];
}

export function missView({ missed, tokens, sentence }) {
  const { text, mentions, steps, listed, nearest } = missed;
  const onlyParts = missed.reason === "dropped" && steps.every((it) => it.text !== text && text.includes(it.text));
  const reason = onlyParts ? "parts" : missed.reason;
  const addable = ["unknown", "parts", "other-span"].includes(reason);
  const entry = (it) => h("a.term", { href: link("lexicon", { term: it.surface }), lang: "ja" }, it.surface);
  return [
    h("h3.headword", h("span", { lang: "ja" }, text), h("span.tag.warning", t(mentions.length ? "try.otherSpan" : "try.missed"))),
    h("p", t(`try.why.${reason}`, mentions.map((it) => it.text).join("、"), named("label", listed[0]?.label ?? ""))),
    h(".actions", addable && h("button.primary", { onclick: () => addTerm({ name: text }) }, t("try.addTerm")), caseButton(sentence, text, "positive")),
    stepsView(steps),
    listed.length + nearest.length > 0 && section(t("review.nearest"), h("p", [...listed, ...nearest].map(entry))),
    tokensView(tokens, true),
  ];
}
