// The one history: every change to the project and every decision, each with its undo.

import { ask, latest } from "../api.js";
import { fill, h, refill } from "../dom.js";
import { t, when } from "../language.js";
import { store } from "../store.js";
import { changeTitle, filesView, undoButton } from "./change.js";
import { openDialog } from "./dialog.js";
import { failure } from "./findings.js";
import { pager } from "./lists.js";

function filesOf({ entry, paths }) {
  const files = h("div");
  const load = () => details.open && ask("history/files", { entry }).then(filesView, failure).then((view) => fill(files, view));
  const details = h("details", { ontoggle: load }, h("summary", paths.length > 2 ? t("history.files", paths.length) : paths.join(", ")), files);
  return details;
}

function row(change) {
  const { entry, decisions, undone, action } = change;
  const title = changeTitle(change);
  const button = !undone && undoButton(t(action === "undo" ? "history.redo" : "undo"), { entry, decisions });
  if (button) button.ariaLabel = `${button.textContent}: ${title}`;
  return h("li",
    h(".grow", h("strong", title), " ", undone && h("span.tag", t("history.undone")),
      h("p.muted", [change.who, when(change.when)].filter(Boolean).join(" · ")), entry > 0 && filesOf(change)),
    button);
}

export function openHistory() {
  let first = 0;
  const [list, turning] = [h("div", { id: "history" }), h(".actions")];
  const load = latest(() => ask("history", { first }), (page) => {
    refill(list, page.total ? h("ul.rows", page.changes.map(row)) : h("p.muted", t("history.none")),
      page.forgotten > 0 && page.first + page.size >= page.total && h("p.muted", t("history.forgotten", page.forgotten)));
    turning.hidden = page.total <= page.size;
    refill(turning, pager(page, page.changes.length, (to) => {
      first = to;
      load();
    }));
  }, (error) => fill(list, failure(error)));
  const dialog = openDialog({ title: t("history"), wide: true, body: [h("p.muted", t("history.about")), list, turning] });
  store.watchers.add(load);
  dialog.addEventListener("close", () => store.watchers.delete(load));
  load();
}
