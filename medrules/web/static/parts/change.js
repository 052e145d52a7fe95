// Every change is shown before it is made: what it does, the tests that it breaks, and the results it alters.

import { ask } from "../api.js";
import { fill, h, section } from "../dom.js";
import { t } from "../language.js";
import { documents, store, sync } from "../store.js";
import { busy, openDialog, toast } from "./dialog.js";
import { brokenView, effectView } from "./effects.js";
import { diffView, failure, findings } from "./findings.js";
import { abridged } from "./lists.js";

const FILES_SHOWN = 4;
const SAID_SHOWN = 4;

export const changeTitle = ({ action, subject }) => t(`changed.${action}`, subject);

const saidView = (said, most = SAID_SHOWN) => abridged("ul.said", said, (words) => h(words.startsWith(" ") ? "li.detail" : "li", words), most);

const fileView = ({ path, diff, omitted }) =>
  h("li", h("span.place", path), diff && diffView(diff), omitted > 0 && h("p.muted", t("change.omitted", omitted)));

export const filesView = (files) => abridged("ul.changed-files", files, fileView, FILES_SHOWN);

/** Resolves to whether the change that `route` drafts from `request` was saved. */
export const askChange = async (route, request, done) => confirmChange(await ask(route, request), done);

/** A button that drafts a change which needs no form. */
export function changeButton(name, words, route, request, done) {
  const button = h(name, { onclick: () => busy(button, () => askChange(route, request, done)) }, words);
  return button;
}

export const undoButton = (words, request) => changeButton("button.small", words, "history/undo", request);

/** `draft` is as the server holds it. `done` is called once it is saved, before the pages are refreshed. */
export function confirmChange(draft, done) {
  const { id, said, warnings, files } = draft;
  if (!id) {
    toast(said.length ? saidView(said) : t("change.none"), "note");
    return true;
  }
  const working = () => h("div", h("p.working.muted", t("working")));
  const [tests, effect] = [working(), working()];
  const tried = Boolean(documents() || store.note.trim());
  let [saved, testsSeen] = [false, false];

  const run = async () => {
    // Whoever presses Save before the tests have run must still get to see those that break.
    if (!testsSeen && !(await testsPass)) return false;
    if (!dialog.open) return false;
    const { entry } = await ask("change/commit", { id });
    saved = true;
    done?.();
    toast([h("strong", t("change.saved")), saidView(said), findings(warnings), entry > 0 && undoButton(t("undo"), { entry })], warnings.length ? "warning" : "good");
    await sync();
  };
  const dialog = openDialog({
    title: t(`change.${draft.action}`, draft.subject),
    wide: true,
    body: [
      section(t("change.once"), saidView(said, said.length), findings(warnings)),
      section(t("change.tests"), tests),
      section(t("change.results"), tried ? effect : h("p.muted", t("change.noNotes"))),
      section(t("change.files"), filesView(files)),
    ],
    actions: [{ label: t("save"), run }],
  });

  const showTests = (view, pass) => {
    fill(tests, view);
    testsSeen = true;
    if (!pass) Object.assign(dialog.querySelector("footer .primary"), { className: "danger", textContent: t("change.anyway") });
    return pass;
  };
  // A new test changes no rule, and says for itself whether it passes.
  const testing = draft.action === "test" ? Promise.resolve([]) : ask("change/tests", { id });
  const testsPass = testing.then((broken) => showTests(brokenView(broken), !broken.length), (error) => showTests(failure(error), false));
  if (tried) ask("change/effect", { id, note: store.note }).then(effectView, failure).then((view) => fill(effect, view));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(saved)));
}
