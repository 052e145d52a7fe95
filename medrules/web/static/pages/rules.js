// The Rules page: files, the editor, and what the text being typed does.

import { ask, latest, saveAs } from "../api.js";
import { card, fill, h, refill } from "../dom.js";
import { t } from "../language.js";
import { confirmChange } from "../parts/change.js";
import { busy, openDialog } from "../parts/dialog.js";
import { draftOf, draftPaths, keepDraft, keeping, loadDrafts, otherDrafts } from "../parts/drafts.js";
import { createEditor, kindOf } from "../parts/editor.js";
import { createFileList, openMove, openNewFile } from "../parts/file-list.js";
import { failure } from "../parts/findings.js";
import { createLiveNote } from "../parts/live-note.js";
import { openMerge } from "../parts/merge-dialog.js";
import { createResults } from "../parts/results.js";
import { store } from "../store.js";

// `check` takes longer than the note, and would only slow it down between two keys.
const PAUSE_MILLISECONDS = 350;

export default function () {
  // The file in the editor. `base` is the text that the edit started from, and `onDisk` what was last read.
  // `error` is why it could not be read again.
  let file = null;
  let wanted = { path: sessionStorage.getItem("file"), line: 0 };
  let timer = 0;
  let noticed = "";

  const editor = createEditor(edited);
  const files = createFileList();
  const results = createResults((fix) => fix.at[0] === file?.path && editor.fix(fix));
  const live = createLiveNote(() => (dirty() ? { [file.path]: editor.text() } : {}));
  const [title, notices, unreadable] = [h("span"), h(".notices", { role: "status" }), h(".scroll.padded", { hidden: true })];
  const action = (name, words, run) => {
    const button = h(name, { onclick: () => busy(button, run) }, t(words));
    return button;
  };
  const newButton = action("button.small", "rules.new", () => openNewFile((path) => turnTo(path, Infinity)));
  const findButton = action("button", "editor.Find", editor.find);
  const formatButton = action("button", "rules.format", format);
  const revertButton = action("button", "rules.revert", revert);
  const saveButton = Object.assign(action("button.primary", "change.review", save), { id: "save", title: "Ctrl+S" });

  const dirty = () => file !== null && editor.text() !== file.base;

  const open = latest(async () => {
    const renamed = await loadDrafts().catch(() => new Map());
    const paths = Object.keys(store.state.files);
    let path = renamed.get(wanted.path) ?? wanted.path;
    if (!paths.includes(path) && !draftOf(path)) path = draftPaths()[0] ?? paths[0] ?? path;
    wanted.path = path;
    return path && ask("rules/open", { path }).catch((error) => ({ path, error }));
  }, (opened) => (opened ? show(opened) : drawFrame()), (error) => fill(notices, failure(error)));

  function turnTo(path, line = 0) {
    wanted = { path, line };
    open();
  }

  /** With nothing typed, the editor follows the disk. Typed text is never replaced, and never hidden. */
  function show({ path, text, exists = true, pack, words, error }) {
    const [kept, switched] = [draftOf(path), file?.path !== path];
    const onDisk = text ?? (switched ? kept?.base : file.onDisk);
    [editor.element.hidden, unreadable.hidden] = [onDisk === undefined, onDisk !== undefined];
    if (onDisk === undefined) {
      file = null;
      fill(unreadable, failure(error));
      results.clear();
      return drawFrame();
    }
    const typed = kept && kept.text !== onDisk ? kept : { base: onDisk, text: onDisk };
    // A word that an IME has begun is an edit too, though the text may not have it yet.
    const held = !switched && editor.composing();
    file = { path, base: held ? file.base : typed.base, onDisk, exists, pack, error };
    if (!held) editor.show(path, typed.text, words);
    if (switched) results.wait();
    sessionStorage.setItem("file", path);
    if (wanted.line) editor.goTo(wanted.line);
    wanted.line = 0;
    edited(0);
  }

  const check = latest(async () => {
    const typed = file && { path: file.path, text: editor.text() };
    return typed && { ...typed, ...(await ask("rules/check", typed)) };
  }, (answer) => {
    if (!answer || answer.path !== file?.path || answer.text !== editor.text()) return;
    results.show(answer);
    const here = (list, name) => list.filter(({ at }) => at[0] === file.path).map((each) => [each.at[1], each[name]]);
    const gravest = ["warning", "error"].flatMap((severity) => answer.findings.filter((each) => each.severity === severity));
    editor.markLines([...here(answer.examples, "status"), ...here(gravest, "severity")]);
  }, (error) => {
    results.fail(error);
    editor.markLines([]);
  });

  function edited(pause = PAUSE_MILLISECONDS) {
    if (!file) return;
    keepDraft(file.path, file.base, editor.text());
    drawFrame();
    results.outdate();
    clearTimeout(timer);
    if (editor.composing()) return;
    if (!dirty() && file.base !== file.onDisk) return void open();
    live.read();
    timer = setTimeout(check, pause);
  }

  function drawFrame() {
    fill(title, file?.path ?? wanted.path ?? t("rules.noFiles"), dirty() && h("span.tag.warning", t("rules.unsaved")));
    revertButton.disabled = !dirty();
    saveButton.disabled = !dirty() || store.state.read_only;
    formatButton.disabled = !file || kindOf(file.path) === "cases";
    findButton.disabled = !file;
    newButton.disabled = store.state.read_only;
    files.draw(wanted.path);
    drawNotices();
  }

  function drawNotices() {
    const unkept = dirty() && !store.state.read_only && keeping.failure;
    // Each is a class, a sentence, and maybe the words and the action of a button.
    const list = !file ? [] : [
      file.pack && ["", t("rules.pack", file.pack)],
      file.error?.status > 0 && ["error", file.error.message],
      !file.exists && ["warning", t("rules.gone"), "rules.move", () => openMove(file.path, move)],
      file.exists && file.base !== file.onDisk && ["warning", t("rules.stale"), "merge.open", () => mergeDisk(file.onDisk)],
      otherDrafts(file.path).length > 0 && ["warning", t("rules.otherTab"), "merge.open", mergeTab],
      unkept && ["error", t("rules.unkept", unkept.status ? unkept.message : ""), "rules.download", download],
    ].filter(Boolean);
    // They are read aloud whenever they are drawn.
    if (noticed === (noticed = JSON.stringify(list))) return;
    refill(notices, list.map(([kind, words, label, run]) => h(`.notice.${kind}`, words, " ", label && action("button.small", label, run))));
  }

  const download = () => saveAs(new Blob([editor.text()]), file.path.split("/").at(-1));

  async function format() {
    const typed = { path: file.path, text: editor.text() };
    const text = await ask("rules/format", typed);
    if (file?.path === typed.path && editor.text() === typed.text) editor.rewrite(text);
    editor.focus();
  }

  function revert() {
    const run = () => editor.rewrite(file.base);
    const dialog = openDialog({ title: t("rules.revert"), body: h("p", t("rules.revert.ask", file.path)), actions: [{ label: t("rules.revert"), kind: "danger", run }] });
    dialog.addEventListener("close", editor.focus);
  }

  function move(path) {
    keepDraft(path, file.base, editor.text());
    editor.rewrite(file.base);
    turnTo(path);
  }

  /** Resolves to whether the editor now holds the outcome, as an edit of `theirs`. */
  async function mergeDisk(theirs) {
    const [{ path, base }, mine] = [file, editor.text()];
    const text = await openMerge(path, "disk", { base, mine, theirs });
    if (text === null || file?.path !== path || editor.text() !== mine) return false;
    Object.assign(file, { base: theirs, onDisk: theirs });
    editor.follow(text);
    editor.focus();
    edited(0);
    return true;
  }

  async function mergeTab() {
    const [{ id, path, base, text: theirs }, mine] = [otherDrafts(file.path)[0], editor.text()];
    const text = await openMerge(path, "tab", { base, mine, theirs });
    if (text === null || file?.path !== path || editor.text() !== mine) return;
    editor.rewrite(text);
    keepDraft(path, file.base, text, [id]);
    editor.focus();
    drawFrame();
  }

  async function save() {
    if (saveButton.disabled) return;
    const [{ path, base, exists, pack }, text] = [file, editor.text()];
    let answer;
    try {
      answer = await ask("rules/save", { path, base: exists ? base : "", text });
    } catch (error) {
      if (!error.conflict) throw error;
      return file?.path === path && (await mergeDisk(error.conflict.text)) && save();
    }
    const saved = await confirmChange(answer.draft, () => {
      if (file?.path !== path) return;
      // A pack's file stays as it was, and the edit is now in the project's own.
      if (!pack) Object.assign(file, { base: text, onDisk: text, exists: true });
      else if (editor.text() === text) editor.follow(base);
      edited(0);
    });
    if (saved && answer.overrides) turnTo(answer.overrides);
    editor.focus();
  }

  keeping.onChange = () => file && drawNotices();
  // Another tab may have gone on with the same text.
  addEventListener("focus", () => editor.element.isConnected && open());
  const source = card("source", title, [findButton, formatButton, revertButton, saveButton],
    notices, editor.element, unreadable, h("small.muted", { id: "editor-keys" }, t("rules.keys")));
  return {
    element: h(".page.rules", card("", t("rules.files"), newButton, files.element), source, h(".stack", results.element, live.element)),
    show({ path, line }) {
      live.show();
      if (path) wanted = { path, line: Number(line ?? 0) };
    },
    refresh: open,
    key(event) {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "s") return;
      event.preventDefault();
      saveButton.click();
    },
  };
}
