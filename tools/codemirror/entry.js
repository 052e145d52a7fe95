// What the workbench uses of CodeMirror.

import { StyleModule } from "style-mod";

export { acceptCompletion, autocompletion, completionStatus, moveCompletionSelection, selectedCompletion } from "@codemirror/autocomplete";
export { defaultKeymap, history, historyField, historyKeymap, indentLess, indentMore, isolateHistory, redo } from "@codemirror/commands";
export { indentUnit } from "@codemirror/language";
export { diff, MergeView } from "@codemirror/merge";
export { openSearchPanel, search, searchKeymap } from "@codemirror/search";
export { EditorState, RangeSet, StateEffect, StateField, Transaction } from "@codemirror/state";
export {
  Decoration, EditorView, gutterLineClass, GutterMarker, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers, MatchDecorator, ViewPlugin,
} from "@codemirror/view";

// The workbench's policy allows no <style> element. For a root with no <head>, CodeMirror adopts a sheet instead.
const headless = {
  ownerDocument: document,
  get adoptedStyleSheets() {
    return document.adoptedStyleSheets;
  },
  set adoptedStyleSheets(sheets) {
    document.adoptedStyleSheets = sheets;
  },
};
const { mount } = StyleModule;
StyleModule.mount = (_, modules) => mount(headless, modules);
