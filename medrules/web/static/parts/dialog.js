// Dialogs and passing messages.

import { fill, h, onEnter } from "../dom.js";
import { t } from "../language.js";
import { failure } from "./findings.js";

const TOAST_MILLISECONDS = 5000;

export const toasts = h(".toasts", { role: "status" });

/** One that is not good news stays until it is closed, or the next takes its place. */
export function toast(content, kind = "good") {
  const close = h("button.quiet", { "aria-label": t("close"), onclick: () => element.remove() }, "×");
  const element = h(`.toast.${kind}`, h("div", content), close);
  fill(toasts, element);
  if (kind === "good") setTimeout(() => element.remove(), TOAST_MILLISECONDS);
}

export const report = (error) => toast(failure(error), "error");

/** Runs `action` with `button` marked as busy, and reports what goes wrong. */
export async function busy(button, action, fail = report) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    fail(error);
  } finally {
    button.ariaBusy = "false";
  }
}

/**
 * `actions` are `{label, run, kind}`, and Enter in a field runs the last. The dialog closes when one ends
 * well; after an error it stays, with all that was typed.
 */
export function openDialog({ title, body, actions = [], wide = false }) {
  const problem = h("div", { role: "alert" });
  const buttons = actions.filter(Boolean).map(({ label, run, kind = "primary" }) => {
    const act = async () => {
      await run();
      dialog.close();
    };
    const button = h(`button.${kind}`, { onclick: () => busy(button, act, (error) => fill(problem, failure(error))) }, label);
    return button;
  });
  const cancel = h("button", { onclick: () => dialog.close() }, t(buttons.length ? "cancel" : "close"));
  const dialog = h(wide ? "dialog.wide" : "dialog", { "aria-label": title, onclose: () => dialog.remove() },
    h("h2", title), h(".body", body), problem, h("footer", cancel, buttons));
  document.body.append(onEnter(dialog, () => buttons.at(-1)?.click()));
  dialog.showModal();
  if (!dialog.querySelector("input, textarea, select")) (buttons.find((it) => it.matches(".primary")) ?? cancel).focus();
  return dialog;
}
