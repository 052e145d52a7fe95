// The editor's keys, and the completions that it offers.

import { ask } from "../api.js";
import {
  acceptCompletion, autocompletion, defaultKeymap, EditorState, EditorView, historyKeymap, indentLess, indentMore, indentUnit, keymap,
  moveCompletionSelection, redo, searchKeymap, selectedCompletion,
} from "../vendor/codemirror.js";

const INDENTS = { rules: "    ", lexicons: "  ", cases: "\t" };
const PASSING_KEYS = ["Tab", "Shift", "Escape"];

function type(view, text) {
  view.dispatch(view.state.replaceSelection(text), { scrollIntoView: true, userEvent: "input.type" });
  return true;
}

/** A new line keeps the indent, and gains one under a rule's header. */
function newLine(view, kind) {
  const { from } = view.state.selection.main;
  const before = view.state.sliceDoc(view.state.doc.lineAt(from).from, from);
  if (kind === "cases") return type(view, "\n");
  return type(view, `\n${kind === "rules" && /^\w[^#]*:\s*(#.*)?$/.test(before) ? INDENTS.rules : /^\s*/.exec(before)[0]}`);
}

function takeCompletion(view) {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/** Tab passes through the editor. Only between working in it and pressing Escape does it indent. */
function tabbing(kind) {
  let working = false;
  const begin = () => void (working = true);
  const indent = (view) => (view.state.selection.main.empty ? type(view, INDENTS[kind]) : indentMore(view));
  return [
    EditorView.domEventObservers({
      keydown: ({ key }) => (working = key !== "Escape" && (working || !PASSING_KEYS.includes(key))),
      mousedown: begin,
      beforeinput: begin,
      // Turning to another window is no leaving.
      blur: (_, view) => (working &&= document.activeElement === view.contentDOM),
    }),
    keymap.of([{ key: "Tab", run: (view) => working && (takeCompletion(view) || indent(view)), shift: (view) => working && indentLess(view) }]),
  ];
}

export const keys = (kind) => [
  indentUnit.of(INDENTS[kind]),
  EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
  tabbing(kind),
  // Of several lines that arrive as one input, as from a text expander, Chromium's own handling can lose a break.
  EditorView.domEventHandlers({
    beforeinput: ({ inputType, data }, view) => inputType === "insertText" && !view.state.readOnly && data?.includes("\n") && type(view, data),
  }),
  keymap.of([
    { key: "Enter", run: (view) => newLine(view, kind) },
    { key: "Mod-y", run: redo, preventDefault: true },
    { key: "Mod-Shift-z", run: redo, preventDefault: true },
    ...defaultKeymap, ...historyKeymap, ...searchKeymap,
  ]),
];

/** Nothing is chosen until Tab or an arrow is pressed, so Enter always means what it would without the list. */
export function completion(path) {
  async function offer(context) {
    if (context.view?.composing || !(context.explicit || context.matchBefore(/@[\w-]*|[a-z][\w-]*|[=(]/))) return null;
    const before = [...context.state.sliceDoc(0, context.pos)];
    const answer = await ask("rules/complete", { path, text: context.state.doc.toString(), offset: before.length }).catch(() => null);
    return answer && {
      from: context.pos - before.slice(before.length - answer.typed).join("").length,
      options: answer.items.map(({ text, detail }) => ({ label: text, detail })),
      validFor: answer.typed ? /^@?[\p{L}\p{N}_-]+$/u : undefined,
    };
  }
  return autocompletion({ override: [offer], selectOnOpen: false, icons: false, interactionDelay: 0 });
}
