// Dialogs and passing messages.

import { fill, h, once, onEnter } from "../dom.js";
import { t } from "../language.js";
import { failure } from "./findings.js";

const TOAST_MILLISECONDS = 8000;

export const toasts = h(".toasts", { role: "status" });

/** One that is not good news stays until it is closed, or the next takes its place. */
export function toast(content, kind = "good") {
  const close = h("button.quiet", { "aria-label": t("close"), onclick: () => element.remove() }, "×");
  const element = h(`.toast.${kind}`, h("div", content), close);
  fill(toasts, element);
  if (kind === "good") setTimeout(() => element.matches(":hover, :focus-within") || element.remove(), TOAST_MILLISECONDS);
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
 * well; after an error, or if `run` gives false, it stays, with all that was typed.
 */
export function openDialog({ title, body, actions = [], wide = false }) {
  const problem = h("div", { role: "alert" });
  const buttons = actions.filter(Boolean).map(({ label, run, kind = "primary" }) => {
    const act = async () => {
      fill(problem);
      if ((await run()) !== false) dialog.close();
    };
    const button = h(`button.${kind}`, { onclick: once(() => busy(button, act, (error) => fill(problem, failure(error)))) }, label);
    return button;
  });
  const cancel = h("button", { onclick: () => dialog.close() }, t(buttons.length ? "cancel" : "close"));
  const dialog = h(wide ? "dialog.wide" : "dialog", { "aria-label": title, onclose: () => dialog.remove() },
    h("h2", title), h(".body", { tabIndex: 0 }, body), problem, h("footer", cancel, buttons));
  // A key that is still held from the step before must not confirm this one.
  dialog.addEventListener("keydown", (event) => event.key === "Enter" && event.repeat && event.target.matches("button") && event.preventDefault());
  document.body.append(onEnter(dialog, () => buttons.at(-1)?.click()));
  dialog.showModal();
  const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector("input, textarea, select");
  (first ?? buttons.find((button) => button.matches(".primary")) ?? cancel).focus();
  return dialog;
}
