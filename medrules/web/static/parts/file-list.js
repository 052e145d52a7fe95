// The Rules page's files by folder, and the form that adds one.

import { ask } from "../api.js";
import { empty, field, h, refill, select } from "../dom.js";
import { t } from "../language.js";
import { link, store } from "../store.js";
import { confirmChange } from "./change.js";
import { openDialog } from "./dialog.js";
import { draftOf, draftPaths } from "./drafts.js";
import { kindOf } from "./editor.js";

const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);
const folderName = (folder) => (folder || "./").split(/(?<=\/)/).map((part) => [part, h("wbr")]);

/** The list is one stop for Tab, and the arrows move within it. */
export function createFileList() {
  const element = h("nav.scroll.files", { "aria-label": t("rules.files"), tabIndex: -1, onkeydown: move });
  const toggled = new Map();
  let drawn = "";

  function move(event) {
    const stops = [...element.querySelectorAll("summary, [open] > a")];
    const at = stops.indexOf(document.activeElement);
    const next = stops[{ ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: stops.length - 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  element.addEventListener("focusin", ({ target }) => {
    if (target !== element) for (const stop of element.querySelectorAll("summary, a")) stop.tabIndex = stop === target ? 0 : -1;
  });

  /** A file with unsaved text is listed even if it is gone, or belongs to another profile. */
  function draw(current) {
    const paths = [...new Set([...Object.keys(store.state.files), ...draftPaths()])];
    const shown = JSON.stringify([paths, draftPaths(), current]);
    if (shown === drawn) return;
    drawn = shown;
    const entry = (path) => h(draftOf(path) ? "a.choosable.unsaved" : "a.choosable",
      { href: link("rules", { path }), title: path, "aria-current": path === current, tabIndex: -1 }, path.slice(folderOf(path).length));
    const folders = [...new Set(paths.map(folderOf))].map((folder) => {
      const inside = paths.filter((path) => folderOf(path) === folder);
      const open = inside.includes(current) || (toggled.get(folder) ?? (inside.some(draftOf) || kindOf(inside[0]) !== "lexicons"));
      const details = h("details", { open }, h("summary", { tabIndex: -1, onclick: () => toggled.set(folder, !details.open) }, folderName(folder)), inside.map(entry));
      return details;
    });
    refill(element, paths.length ? folders : empty(t("rules.noFiles")));
    const stop = element.querySelector("[aria-current=true]") ?? element.querySelector("summary");
    if (stop && !element.contains(document.activeElement)) stop.tabIndex = 0;
    if (stop?.matches("a")) requestAnimationFrame(() => stop.scrollIntoView({ block: "nearest" }));
  }

  return { element, draw };
}

/** `opened` is called with the path, once the file exists and the form has closed. */
export function openNewFile(opened) {
  const kind = select(["rules", "lexicons", "cases"].map((name) => [name, t(`rules.new.${name}`)]), { name: "kind" });
  const name = h("input", { name: "name", autofocus: true });
  const run = async () => {
    const draft = await ask("rules/create", { kind: kind.value, name: name.value });
    const saved = await confirmChange(draft);
    if (saved) dialog.addEventListener("close", () => opened(draft.subject));
    return saved;
  };
  const dialog = openDialog({
    title: t("rules.new.title"),
    body: [field(t("rules.new.name"), name, t("rules.new.about")), field(t("rules.new.kind"), kind)],
    actions: [{ label: t("change.review"), run }],
  });
}

/** Asks which of the project's files the unsaved text of `path`, which is gone, belongs to now. */
export function openMove(path, move) {
  const paths = Object.keys(store.state.files).filter((other) => kindOf(other) === kindOf(path) && other !== path && !draftOf(other));
  const target = select(paths, { name: "target" });
  openDialog({
    title: t("rules.move"),
    body: paths.length ? field(t("rules.move.to"), target) : h("p", t("rules.noFiles")),
    actions: [paths.length > 0 && { label: t("rules.move.do"), run: () => move(target.value) }],
  });
}
