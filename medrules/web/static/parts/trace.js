// The right-hand side of the Try page: how a mention or a fact came about, or why a span gave none.

import { facts, h, section } from "../dom.js";
import { language, named, t } from "../language.js";
import { link, store } from "../store.js";
import { openCase } from "./case-form.js";
import { changeButton } from "./change.js";
import { addTerm } from "./concept-form.js";
import { busy } from "./dialog.js";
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
  const words = t(`step.${key}`, text, named({ cue: "modality", "fact-cue": "modality", fact: "fact" }[kind], detail), about);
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

const stepList = (steps) => h("ol.steps", steps.map((step, at) => stepView(step, steps[at - 1])));

function stepsView(steps) {
  const main = steps.filter((it) => stageOf(it) >= 0).sort((a, b) => stageOf(a) - stageOf(b) || (stageOf(a) === 1 && a.start - b.start));
  const minor = steps.filter((it) => stageOf(it) < 0);
  return [
    main.length > 0 && section(t("try.steps"), stepList(main)),
    minor.length > 0 && h("details.minor", h("summary", t("try.otherSteps", minor.length)), stepList(minor)),
  ];
}

const tokensView = (tokens, open) =>
  h("details", { open }, h("summary", t("try.tokens")), h(".tokens", { lang: "ja" }, tokens.map((it) => h("span", it.text, h("small", it.pos)))));

const modifierView = ({ text, codes }) =>
  h("span.tag", { lang: "ja" }, text, " ", Object.values(codes)[0] ?? t("try.uncoded"));

function caseButton(place, modality) {
  const button = h("button", { onclick: () => busy(button, () => openCase(place, modality)) }, t("try.addCase"));
  return button;
}

/** `place` is `{text, start, end}`: the note, and the words that were asked about. */
export function mentionView(mention, { steps, tokens }, place) {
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
      label === "disease" && caseButton(place, modality),
      concept?.match !== "exact" && h("button", { onclick: () => addTerm({ name: text, label }) }, t("try.addTerm")),
      changeButton("button", t("try.exclude"), "lexicon/exclude", { term: text })),
    stepsView(steps),
    tokensView(tokens, false),
  ];
}

export function factView({ fact, steps, tokens }) {
  const slot = ([name, { text, value }]) => [name, h("span", { lang: "ja" }, String(value), text && text !== String(value) && h("small.muted", ` ← ${text}`))];
  const uncued = fact.modality !== "positive" && !steps.some((step) => step.kind === "fact-cue");
  return [
    h("h3.headword", named("fact", fact.type), badge(fact.modality)),
    facts(Object.entries(fact.slots).map(slot)),
    section(t("try.steps"), stepList(steps), uncued && h("p", t("try.factModality"))),
    tokensView(tokens, false),
  ];
}

export function missView({ missed, tokens }, place) {
  const { text, mentions, steps, listed, nearest } = missed;
  const onlyParts = missed.reason === "dropped" && steps.every((it) => it.text !== text && text.includes(it.text));
  const reason = onlyParts ? "parts" : missed.reason;
  const helps = ["unknown", "parts", "other-span"].includes(reason);
  const entry = (it) => h("a.term", { href: link("lexicon", { term: it.surface }), lang: "ja" }, it.surface);
  return [
    h("h3.headword", h("span", { lang: "ja" }, text), h("span.tag.warning", t(mentions.length ? "try.otherSpan" : "try.missed"))),
    h("p", t(`try.why.${reason}`, mentions.map((it) => it.text).join("、"), named("label", listed[0]?.label ?? ""))),
    h(".actions", h(helps ? "button.primary" : "button", { onclick: () => addTerm({ name: text }) }, t("try.addTerm")), caseButton(place, "positive")),
    stepsView(steps),
    listed.length + nearest.length > 0 && section(t("review.nearest"), h("p", [...listed, ...nearest].map(entry))),
    tokensView(tokens, true),
  ];
}
