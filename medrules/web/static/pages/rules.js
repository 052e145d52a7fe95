// The Rules page: files, the editor, and what the text being typed does.

import { ask, latest } from "../api.js";
import { card, empty, fill, h, onSettled, refill } from "../dom.js";
import { t } from "../language.js";
import { busy, openDialog, report, toast } from "../parts/dialog.js";
import { draftOf, keepDraft } from "../parts/drafts.js";
import { createEditor } from "../parts/editor.js";
import { failure } from "../parts/findings.js";
import { marked } from "../parts/marks.js";
import { createResults } from "../parts/results.js";
import { openSave } from "../parts/save-dialog.js";
import { link, store, sync } from "../store.js";

// `check` takes longer than the note, and would only slow it down between two keys.
const PAUSE_MILLISECONDS = 350;

const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

function without(mentions, others) {
  const answer = (it) => JSON.stringify([it.start, it.end, it.label, it.attributes, it.concept]);
  const known = new Set(others.map(answer));
  return mentions.filter((it) => !known.has(answer(it)));
}

export default function () {
  // The file in the editor, with the text that the edit started from, and the one asked for.
  let file = null;
  let wanted = { path: sessionStorage.getItem("file"), line: 0 };
  let timer = 0;
  const toggled = new Map();

  const editor = createEditor(edited);
  const results = createResults((fix) => fix.at[0] === file.path && editor.fix(fix));
  const [tree, title, reading] = [h("nav.scroll.files", { "aria-label": t("rules.files") }), h("span"), h(".scroll.results.marked", { id: "live", lang: "ja" })];
  const changes = h("span");
  const stale = h(".notice.warning", { hidden: true }, t("rules.stale"));
  const unreadable = h(".scroll.padded", { hidden: true });
  const note = h("textarea.note", { lang: "ja", placeholder: t("try.paste"), "aria-label": t("try.note") });
  const formatButton = h("button", { onclick: () => busy(formatButton, format) }, t("rules.format"));
  const revertButton = h("button", { onclick: revert }, t("rules.revert"));
  const saveButton = h("button.primary", { id: "save", title: "Ctrl+S", onclick: save }, t("rules.save"));

  const draft = () => ({ path: file.path, base: file.base, text: editor.input.value });
  const dirty = () => file !== null && editor.input.value !== file.base;

  const open = latest(() => ask("rules/open", { path: wanted.path }), ({ path, kind, text }) => {
    const kept = draftOf(path);
    const switched = file?.path !== path;
    // With nothing typed, the editor follows the disk. Typed text is never replaced.
    const base = kept && kept.text !== text ? kept.base : text;
    if (switched || (!dirty() && base !== file.base)) editor.load(kept?.text ?? text, kind);
    file = { path, kind, base, onDisk: text };
    [editor.element.hidden, unreadable.hidden] = [false, true];
    if (switched) {
      editor.element.scrollTop = 0;
      results.wait();
      requestAnimationFrame(() => tree.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" }));
      sessionStorage.setItem("file", path);
    }
    if (wanted.line) editor.goTo(wanted.line);
    wanted.line = 0;
    edited(0);
  }, (error) => {
    if (file?.path === wanted.path) return error.status && report(error);
    file = null;
    [editor.element.hidden, unreadable.hidden] = [true, false];
    fill(unreadable, failure(error));
    results.clear();
    drawFrame();
  });

  const check = latest(async () => file && { ...draft(), ...(await ask("rules/check", draft())) }, (answer) => {
    if (!answer || answer.path !== file?.path || answer.text !== editor.input.value) return;
    results.show(answer);
    const own = (list, name) => list.filter((it) => it.at[0] === file.path).map((it) => [it.at[1], it[name]]);
    const gravest = ["warning", "error"].flatMap((severity) => answer.findings.filter((it) => it.severity === severity));
    editor.markLines([...own(answer.examples, "status"), ...own(gravest, "severity")]);
  }, results.fail);

  const read = latest(
    async () => {
      const text = store.note;
      const overlay = dirty() ? { [file.path]: editor.input.value } : {};
      return text.trim() ? { text, ...(await ask("notes/read", { text, overlay })) } : null;
    },
    drawNote,
    (error) => fill(reading, failure(error)));

  /** What the edit changes is framed, and scrolled to. */
  function drawNote(answer) {
    const { text, mentions = [], saved } = answer ?? {};
    const changed = saved ? [without(mentions, saved), without(saved, mentions)] : [[], []];
    const lost = changed[1].filter((old) => !mentions.some((it) => it.start < old.end && old.start < it.end));
    fill(reading, answer ? marked(text, mentions, { stress: { cue: mentions.flatMap((it) => it.cues), lost } }) : h("p.muted", t("rules.note.about")));
    for (const it of changed[0]) reading.querySelector(`[data-start="${it.start}"]`).ariaCurrent = true;
    reading.querySelector("[aria-current], .lost")?.scrollIntoView({ block: "nearest" });
    const count = changed[0].length + lost.length;
    fill(changes, saved && h(count ? "span.tag.warning" : "span.tag", t("rules.note.changes", count)));
  }

  function edited(pause = PAUSE_MILLISECONDS) {
    if (!file) return;
    keepDraft(file.path, file.base, editor.input.value);
    drawFrame();
    read();
    results.outdate();
    clearTimeout(timer);
    timer = setTimeout(check, pause);
  }

  function drawFrame() {
    fill(title, wanted.path, dirty() && h("span.tag.warning", t("rules.unsaved")));
    stale.hidden = !file || file.base === file.onDisk;
    revertButton.disabled = !dirty() && stale.hidden;
    saveButton.disabled = !dirty() || store.state.read_only;
    formatButton.disabled = !file || file.kind === "cases";
    const paths = Object.keys(store.state.files);
    const entry = (path) => h(draftOf(path) ? "a.choosable.unsaved" : "a.choosable",
      { href: link("rules", { path }), title: path, "aria-current": path === wanted.path }, path.slice(folderOf(path).length));
    refill(tree, [...new Set(paths.map(folderOf))].map((folder) => {
      const own = paths.filter((it) => folderOf(it) === folder);
      const open = toggled.get(folder) ?? (own.includes(wanted.path) || own.some(draftOf) || store.state.files[own[0]] !== "lexicons");
      return h("details", { open }, h("summary", { onclick: () => toggled.set(folder, !open) }, folder || "./"), own.map(entry));
    }));
  }

  function rebase(base, text) {
    Object.assign(file, { base, onDisk: base });
    editor.load(text);
    edited(0);
  }

  async function format() {
    const before = draft();
    const text = await ask("rules/format", before);
    if (file?.path === before.path && editor.input.value === before.text) editor.rewrite(text);
  }

  function revert() {
    const run = () => rebase(file.onDisk, file.onDisk);
    openDialog({ title: t("rules.revert"), body: h("p", t("rules.revert.ask", file.path)), actions: [{ label: t("rules.revert"), kind: "danger", run }] });
  }

  function save() {
    if (saveButton.disabled) return;
    const saving = draft();
    // A pack's file stays as it was: the edit goes into the project's own files.
    const onSaved = (pack) => {
      if (pack) editor.load(saving.base);
      else Object.assign(file, { base: saving.text, onDisk: saving.text });
      edited(0);
      if (pack?.overrides) wanted = { path: pack.overrides, line: 0 };
      toast(t("save.done", pack?.written.join(", ") ?? saving.path));
      sync();
    };
    const onRebase = (base, text) => {
      rebase(base, text);
      save();
    };
    busy(saveButton, () => openSave(saving, { onSaved, onRebase }));
  }

  note.addEventListener("input", () => (store.note = note.value));
  onSettled(note, read);
  return {
    element: h(".page.rules",
      card("", t("rules.files"), null, tree),
      card("source", title, [formatButton, revertButton, saveButton], stale, editor.element, unreadable),
      h(".stack", results.element, card("", t("rules.note"), changes, note, reading))),
    show({ path, line }) {
      note.value = store.note;
      if (path) wanted = { path, line: Number(line ?? 0) };
    },
    refresh() {
      const paths = Object.keys(store.state.files);
      if (!paths.length) return fill(tree, empty(t("rules.noFiles")));
      if (!paths.includes(wanted.path) && !draftOf(wanted.path)) wanted = { path: paths[0], line: 0 };
      open();
    },
    key(event) {
      if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
      event.preventDefault();
      save();
    },
  };
}
