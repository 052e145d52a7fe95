// Findings, errors, diffs, and links to the lines behind them.

import { h } from "../dom.js";
import { named, t } from "../language.js";
import { link, store } from "../store.js";
import { abridged, remainder } from "./lists.js";

const CAUSES_SHOWN = 8;
const SIGNS = { error: "✕", warning: "!", note: "i" };

export const placeWords = ([path, line]) => path.split("/").at(-1) + (line ? `:${line}` : "");

/** `at` is a path, a line and a column. A link opens the editor there. */
export function placeLink(at) {
  if (!at) return null;
  const [path, line] = at;
  const words = placeWords(at);
  if (!(path in store.state.files)) return h("span.place", { title: path }, words);
  return h("a.place", { href: link("rules", { path, line }), title: path }, words);
}

export const sign = (kind, mark = SIGNS[kind]) => h(`span.sign.${kind}`, { role: "img", "aria-label": named("severity", kind) }, mark);

/** `fix`, if given, applies the finding's own correction. */
export function finding(it, fix) {
  const { witness } = it;
  return h("li.finding", sign(it.severity), h("div",
    h("strong", it.message),
    witness && h("p", t("finding.witness"), " ", h("code", witness.gives), " ", t("finding.otherwise"), " ", h("code", witness.otherwise)),
    it.hint && h("p.muted", it.hint),
    h("p.places", [it.at, ...it.related].map(placeLink), h("span.muted", it.name),
      fix && it.fix && h("button.small", { onclick: () => fix(it.fix) }, t("finding.fix")))));
}

export const findings = (list, fix) => list.length > 0 && h("ul.rows", list.map((it) => finding(it, fix)));

export const failure = ({ message, diagnostics = [], total = 0 }) =>
  h(".failure", h(".notice.error", message),
    diagnostics.length > 0 && abridged("ul.rows", diagnostics, (each) => finding(each), CAUSES_SHOWN), remainder(diagnostics.length, total));

/** The lines of a unified diff keep their + and -, so colour is not the only sign. */
export function diffView(diff, { context = true } = {}) {
  const kinds = { "+": "added", "-": "removed", "@": "hunk" };
  const line = (text) => {
    const start = /^@@ -\S+ \+(\d+)/.exec(text);
    return h(`.${kinds[text[0]] ?? "same"}`, start ? t("line", Number(start[1])) : text);
  };
  return h(".diff", diff.slice(diff.indexOf("@@")).split("\n").filter((it) => context || /^[+-]/.test(it)).map(line));
}
