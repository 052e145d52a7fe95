// A text box laid over a coloured copy of its text. Being a real text box, it keeps the IME and undo.

import { composing, h, onSettled } from "../dom.js";
import { t } from "../language.js";
import { highlight } from "./highlight.js";

export function createEditor(onChange) {
  const painted = h(".painted", { "aria-hidden": true });
  const input = h("textarea", { id: "source", "aria-label": t("rules.source"), oninput: paint, onkeydown: key });
  const element = h(".editor.scroll", { lang: "ja" }, h(".sheet", painted, input));
  let kind = "rules";
  let lines = [];
  let leaving = false;

  /** Only the lines between the unchanged start and the unchanged end are drawn again. */
  function paint() {
    const now = input.value.split("\n");
    const shortest = Math.min(now.length, lines.length);
    let [same, sameAtEnd] = [0, 0];
    while (same < shortest && now[same] === lines[same]) same++;
    while (same + sameAtEnd < shortest && now.at(-1 - sameAtEnd) === lines.at(-1 - sameAtEnd)) sameAtEnd++;
    const rows = [...painted.children];
    rows.slice(same, lines.length - sameAtEnd).forEach((it) => it.remove());
    const fresh = document.createDocumentFragment();
    for (const line of now.slice(same, now.length - sameAtEnd)) fresh.append(h(".line", highlight(line, kind)));
    painted.insertBefore(fresh, rows[lines.length - sameAtEnd] ?? null);
    lines = now;
    input.scrollTop = 0;
  }

  const offsetOf = (line) => lines.slice(0, line - 1).reduce((sum, it) => sum + it.length + 1, 0);

  /** Through the browser's own command, which is the only edit that Ctrl+Z can take back. */
  function replace(start, end, text) {
    input.focus({ preventScroll: true });
    input.setSelectionRange(start, end);
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  function key(event) {
    // Escape and then Tab leaves the editor, for those who use no mouse.
    const mayLeave = leaving;
    leaving = event.key === "Escape";
    if (composing(event) || event.ctrlKey || event.metaKey || event.shiftKey || input.readOnly) return;
    const { selectionStart: start, selectionEnd: end, value } = input;
    const before = value.slice(0, start).split("\n").at(-1);
    const indent = kind === "rules" && /^\w.*:$/.test(before) ? "    " : /^ */.exec(before)[0];
    const typed = { Enter: `\n${indent}`, Tab: !mayLeave && start === end && { rules: "    ", lexicons: "  ", cases: "\t" }[kind] }[event.key];
    if (!typed) return;
    event.preventDefault();
    replace(start, end, typed);
  }

  onSettled(input, onChange);
  return {
    element,
    input,
    load(text, newKind = kind) {
      const caret = input.selectionStart;
      if (newKind !== kind) [kind, lines] = [newKind, []];
      if (!lines.length) painted.replaceChildren();
      input.value = text;
      input.setSelectionRange(caret, caret);
      paint();
    },
    /** Changes the text as one edit of the stretch that differs. */
    rewrite(text) {
      const [old, now] = [lines.map((it) => `${it}\n`), text.split("\n").map((it) => `${it}\n`)];
      const same = old.findIndex((it, at) => it !== now[at] || at === now.length - 1 || at === old.length - 1);
      const scroll = element.scrollTop;
      if (text === input.value) return;
      replace(offsetOf(same + 1), input.value.length, text.slice(offsetOf(same + 1)));
      input.setSelectionRange(offsetOf(same + 1), offsetOf(same + 1));
      element.scrollTop = scroll;
    },
    /** Applies a finding's correction, unless the text has moved on. */
    fix({ at: [, line, column], old, new: text }) {
      const start = offsetOf(line) + [...(lines[line - 1] ?? "")].slice(0, Math.max(column - 1, 0)).join("").length;
      if (input.value.startsWith(old, start)) replace(start, start + old.length, text);
    },
    goTo(line) {
      input.focus({ preventScroll: true });
      input.setSelectionRange(offsetOf(line), offsetOf(line));
      painted.querySelector(".target")?.classList.remove("target");
      painted.children[line - 1]?.classList.add("target");
      painted.children[line - 1]?.scrollIntoView({ block: "center" });
    },
    /** `signs` maps line numbers to error, warning, note, passed or failed. */
    markLines(signs) {
      for (const row of painted.querySelectorAll("[data-sign]")) delete row.dataset.sign;
      for (const [line, name] of signs) painted.children[line - 1]?.setAttribute("data-sign", name);
    },
  };
}
