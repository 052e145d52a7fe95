// The text editor, which is CodeMirror. Each file has its own caret and undo history.

import { h } from "../dom.js";
import { t } from "../language.js";
import {
  Decoration, EditorState, EditorView, gutterLineClass, GutterMarker, highlightActiveLine, highlightSpecialChars, history, historyField,
  isolateHistory, lineNumbers, openSearchPanel, RangeSet, search, StateEffect, StateField, Transaction,
} from "../vendor/codemirror.js";
import { completion, keys } from "./editor-keys.js";
import { highlighting } from "./highlight.js";
import { caretAfter, changesBetween } from "./text-changes.js";

// CodeMirror's own labels, which are in words/editor.js.
const PHRASES = [
  "Find", "Replace", "next", "previous", "all", "match case", "regexp", "by word", "replace", "replace all", "close", "current match", "on line",
  "replaced $ matches", "replaced match on line $", "Go to line", "go", "Completions", "Control character", "Selection deleted", "$ unchanged lines",
];
const KEPT_FIELDS = { history: historyField };

// By path, each file as it was last shown. This outlives the page, which is made anew for another language.
const shelved = new Map();
let words = {};

export const kindOf = (path) => (/\.tsv$/i.test(path) ? "cases" : /\.ya?ml$/i.test(path) ? "lexicons" : "rules");

const setSigns = StateEffect.define();
/** A set of ranges that `make` builds from each line's sign, and that moves with the text. */
const signField = (make, facet) => StateField.define({
  create: () => RangeSet.empty,
  update(ranges, { effects, changes }) {
    const signs = effects.find((effect) => effect.is(setSigns))?.value;
    return signs ? RangeSet.of(signs.map(([from, name]) => make(name).range(from)), true) : ranges.map(changes);
  },
  provide: (field) => facet.from(field),
});
const signs = [
  signField((name) => Decoration.line({ attributes: { "data-sign": name } }), EditorView.decorations),
  signField((name) => Object.assign(new GutterMarker(), { elementClass: name }), gutterLineClass),
];

/** What the editor and the two sides of a merge have in common. */
export const basics = (path, label) => [
  lineNumbers(),
  highlightSpecialChars(),
  history(),
  search({ top: true }),
  keys(kindOf(path)),
  highlighting(kindOf(path), words),
  EditorView.lineWrapping,
  EditorState.tabSize.of(8),
  EditorState.phrases.of(Object.fromEntries(PHRASES.map((phrase) => [phrase, t(`editor.${phrase}`)]))),
  EditorView.contentAttributes.of({ "aria-label": label, lang: "ja", tabindex: "0" }),
];

/** `onChange` is called after each edit, and when an IME has settled. */
export function createEditor(onChange) {
  const element = h(".editor");
  let path = null;
  const view = new EditorView({
    parent: element,
    dispatchTransactions(transactions) {
      view.update(transactions);
      if (path) shelved.set(path, { ...shelved.get(path), state: view.state });
      if (transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote))) onChange();
    },
  });
  view.contentDOM.addEventListener("compositionend", () => setTimeout(onChange));
  const text = () => view.state.doc.toString();
  const lineAt = (number) => view.state.doc.line(Math.min(Math.max(number, 1), view.state.doc.lines));

  function become(wanted, annotations) {
    const before = text();
    if (wanted === before) return;
    const changes = view.state.changes(changesBetween(before, wanted));
    const { anchor, head } = view.state.selection.main;
    view.dispatch({ changes, annotations, selection: { anchor: caretAfter(changes, before, anchor), head: caretAfter(changes, before, head) } });
  }

  /** Takes a change that was made elsewhere. It is no edit, and Ctrl+Z leaves it in place. */
  const follow = (wanted) => become(wanted, [Transaction.remote.of(true), Transaction.addToHistory.of(false)]);

  return {
    element,
    text,
    follow,
    composing: () => view.compositionStarted,
    /** Changes the text as one edit. */
    rewrite: (wanted) => become(wanted, isolateHistory.of("full")),
    focus: () => view.focus(),
    find: () => openSearchPanel(view),
    show(next, wanted, grammarWords = words) {
      words = grammarWords;
      if (next !== path) {
        if (path) shelved.set(path, { state: view.state, scroll: view.scrollSnapshot() });
        path = next;
        const { state, scroll } = shelved.get(path) ?? {};
        const extensions = [
          basics(path, t("rules.source", path)), signs, highlightActiveLine(), completion(path),
          EditorView.contentAttributes.of({ id: "source", "aria-describedby": "editor-keys" }),
        ];
        view.setState(state ? EditorState.fromJSON(state.toJSON(KEPT_FIELDS), { extensions }, KEPT_FIELDS) : EditorState.create({ doc: wanted, extensions }));
        view.dispatch({ effects: scroll ?? EditorView.scrollIntoView(view.state.selection.main.head, { y: "center" }) });
      }
      follow(wanted);
    },
    /** Applies a finding's correction, unless the text has moved on. */
    fix({ at: [, number, column], old, new: insert }) {
      const line = lineAt(number);
      const from = line.from + [...line.text].slice(0, Math.max(column - 1, 0)).join("").length;
      if (view.state.sliceDoc(from, from + old.length) !== old) return;
      const selection = { anchor: from + insert.length };
      view.dispatch({ changes: { from, to: from + old.length, insert }, selection, scrollIntoView: true, annotations: isolateHistory.of("full") });
      view.focus();
    },
    goTo(number) {
      const { from } = lineAt(number);
      view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
      view.focus();
    },
    /** `pairs` are a line's number and error, warning, known, passed or failed. The last one for a line wins. */
    markLines(pairs) {
      const byLine = new Map(pairs.filter(([number]) => number > 0).map(([number, name]) => [lineAt(number).from, name]));
      view.dispatch({ effects: setSigns.of([...byLine]) });
    },
  };
}
