// Text with its mentions marked. Offsets count code points, which JavaScript's own indexes do not.

import { h } from "../dom.js";
import { named } from "../language.js";

export const MODALITIES = ["positive", "negation", "suspicion", "family", "general"];
// With its sign, its name and its own kind of underline, a modality never rests on colour.
const SIGNS = { positive: "+", negation: "−", suspicion: "?", family: "◆", general: "※" };

const words = (modality) => `${SIGNS[modality] ?? ""} ${named("modality", modality)}`;

export const badge = (modality) => h(`span.badge.${modality}`, words(modality));

export const codeChips = (codes) =>
  Object.entries(codes ?? {}).map(([system, code]) => h("span.chip", system !== "icd10" && h("small", system), code));

export const mainCode = (codes) => codes?.icd10 && h("span.chip", codes.icd10);

function tagOf({ label, modality }) {
  if (label === "disease") return modality ? words(modality) : named("label", label);
  return named("label", label) + (modality && modality !== "positive" ? ` ${words(modality)}` : "");
}

/** A mention's tag is drawn by the style sheet, so that selecting or copying the text leaves it out. */
function mark(mention, content, choose) {
  const plain = !mention.modality || (mention.label !== "disease" && mention.modality === "positive");
  const element = h(`mark.${plain ? "entity" : mention.modality}`, { "data-tag": tagOf(mention), "data-start": mention.start }, content);
  if (choose) {
    Object.assign(element, { tabIndex: 0, role: "button" });
    element.addEventListener("click", () => getSelection().isCollapsed && choose(mention));
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose(mention);
    });
  }
  return element;
}

/** Nodes for `text`. `stress` maps a class to the spans that get it, such as `{cue: [...]}`. */
export function marked(text, mentions, { stress = {}, choose } = {}) {
  const characters = [...text];
  const classes = new Array(characters.length).fill("");
  for (const [name, spans] of Object.entries(stress)) for (const it of spans) classes.fill(name, it.start, it.end);
  const stretch = (start, end) => {
    const nodes = [];
    for (let first = start, at = start + 1; at <= end; at++) {
      if (at < end && classes[at] === classes[first]) continue;
      const piece = characters.slice(first, at).join("");
      nodes.push(classes[first] ? h(`span.${classes[first]}`, piece) : piece);
      first = at;
    }
    return nodes;
  };
  const nodes = [];
  let done = 0;
  for (const mention of mentions) {
    if (mention.start < done) continue;
    nodes.push(stretch(done, mention.start), mark(mention, stretch(mention.start, mention.end), choose));
    done = mention.end;
  }
  return [nodes, stretch(done, characters.length)];
}

/** The span of the text of `element` that is selected, if any is. */
export function selectedSpan(element) {
  const selection = getSelection();
  const range = selection.rangeCount && selection.getRangeAt(0);
  if (!range || range.collapsed || !element.contains(range.commonAncestorContainer)) return null;
  const before = new Range();
  before.setStart(element, 0);
  before.setEnd(range.startContainer, range.startOffset);
  return spanOf(before.toString(), range.toString());
}

/** The span of `chosen`, which follows `before`, without the spaces around it. */
export function spanOf(before, chosen) {
  const start = [...before].length + chosen.length - chosen.trimStart().length;
  return chosen.trim() ? { start, end: start + [...chosen.trim()].length } : null;
}

/** One piece of text read in two ways. Each side is `[title, mentions]`; a mention may carry a `remark`. */
export function comparison(text, ...sides) {
  return h(".comparison", sides.map(([title, mentions]) => [
    h("span.side", title),
    h(".marked", { lang: "ja" }, marked(text, mentions), mentions.map((it) => it.remark && h("span.remark", it.remark))),
  ]));
}
