// Bringing two versions of a file together: theirs on the left, and on the right the result, which can be edited.

import { ask } from "../api.js";
import { h, section } from "../dom.js";
import { t } from "../language.js";
import { EditorState, MergeView } from "../vendor/codemirror.js";
import { openDialog } from "./dialog.js";
import { basics } from "./editor.js";
import { diffView } from "./findings.js";

/** CodeMirror listens only for the mouse, so a key press is passed on as that. */
function takeButton() {
  const byKey = ({ detail, target }) => detail || target.dispatchEvent(new MouseEvent("mousedown", { bubbles: true }));
  return h("button.quiet", { title: t("merge.take"), "aria-label": t("merge.take"), onclick: byKey }, "→");
}

/** `source` says where `theirs` is from: "disk" or "tab". Resolves to the text to go on with, or null. */
export async function openMerge(path, source, { base, mine, theirs }) {
  const { text, clashes, diff } = await ask("rules/merge", { base, mine, theirs });
  const sides = h(".editor.merge");
  let chosen = null;
  const dialog = openDialog({
    title: t(`merge.${source}.title`, path),
    wide: true,
    body: [
      h(clashes ? ".notice.warning" : ".notice", clashes ? t("merge.clashes", clashes) : t("merge.apart")),
      section(t("merge.theirs"), diffView(diff)),
      h(".part.columns", h("h3", t(`merge.${source}`)), h("h3", t("merge.result"))),
      sides,
    ],
    actions: [
      { label: t("merge.keepMine"), kind: "danger", run: () => (chosen = mine) },
      { label: t(clashes ? "merge.keepResult" : "merge.keepBoth"), kind: clashes ? "danger" : "primary", run: () => (chosen = view.b.state.doc.toString()) },
    ],
  });
  const view = new MergeView({
    parent: sides,
    a: { doc: theirs, extensions: [basics(path, t(`merge.${source}`)), EditorState.readOnly.of(true)] },
    b: { doc: text, extensions: basics(path, t("merge.result")) },
    collapseUnchanged: { margin: 2 },
    revertControls: "a-to-b",
    renderRevertControl: takeButton,
  });
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  view.destroy();
  return chosen;
}
