// The frame around the pages: navigation, the profile, the language and the banner.

import { settings } from "./api.js";
import { composing, fill, h, refill, select } from "./dom.js";
import { language, switchLanguage, t } from "./language.js";
import label from "./pages/label.js";
import lexicon from "./pages/lexicon.js";
import patients from "./pages/patients.js";
import review from "./pages/review.js";
import rules from "./pages/rules.js";
import scores from "./pages/scores.js";
import tryPage from "./pages/try.js";
import { changeButton } from "./parts/change.js";
import { toasts } from "./parts/dialog.js";
import { placeLink } from "./parts/findings.js";
import { openHistory } from "./parts/history.js";
import { openTexts } from "./parts/texts.js";
import { documents, store, sync } from "./store.js";

// Each makes `{element, show(parameters), refresh(), key(event)}`; only `element` and `refresh` are required.
const PAGES = { try: tryPage, rules, lexicon, review, patients, label, scores };
const POLL_MILLISECONDS = 1000;

const top = h("header.top");
const banner = h(".banners", { role: "alert" });
const main = h("main", { tabIndex: -1 });
const scrolled = new WeakMap();
let made = {};
let current = "";
let navigated = false;

function drawTop() {
  const { state } = store;
  const tab = (name) =>
    h("a", { href: `#${name}`, "aria-current": name === current ? "page" : "false" },
      t(`page.${name}`), name === "review" && state.waiting > 0 && h("span.count", state.waiting));
  refill(top,
    h(".brand", h("img", { src: "/static/icon.svg", alt: "" }), h("h1", "medrules"), h("span", state.project)),
    h("nav", Object.keys(PAGES).map(tab)),
    h("label", t("profile"), select(state.profiles, { value: state.profile, onchange: (event) => chooseProfile(event.target.value) })),
    h("button", { id: "texts", onclick: openTexts }, documents() ? t("texts.count", documents()) : t("texts.load")),
    h("button", { id: "open-history", onclick: openHistory }, t("history")),
    changeButton("button", t("upgrade"), "upgrade"),
    h("button", { id: "language", onclick: changeLanguage }, language === "ja" ? "English" : "日本語"));
}

function drawBanner() {
  const { failure, state } = store;
  const [first] = state?.errors ?? [];
  const blocking = first?.name === "invalid-config" || first?.at[0] === "medrules.toml";
  fill(banner,
    failure && h(".notice.error", failure.message),
    first && h(".notice.warning", h("strong", t(blocking ? "broken.config" : "broken", state.error_count)), " ",
      placeLink(first.at), " ", first.message),
    state?.read_only && h(".notice", t("readOnly")));
}

function chooseProfile(name) {
  settings.profile = name;
  sync();
}

function changeLanguage() {
  switchLanguage();
  made = {};
  drawBanner();
  route();
  sync();
}

/** A page that is taken out of the document forgets how far it was scrolled. */
function turnTo(element) {
  for (const part of main.querySelectorAll(".scroll")) scrolled.set(part, part.scrollTop);
  fill(main, element);
  for (const part of main.querySelectorAll(".scroll")) part.scrollTop = scrolled.get(part) ?? 0;
  if (document.activeElement === document.body && navigated) main.focus();
  navigated = true;
}

function route(target = location.hash) {
  if (!store.state) return;
  const [name, query] = target.slice(1).split("?");
  current = Object.hasOwn(PAGES, name) ? name : "try";
  history.replaceState(null, "", `#${current}`);
  document.documentElement.lang = language;
  document.title = `${t(`page.${current}`)} – medrules`;
  const page = (made[current] ??= PAGES[current]());
  if (main.firstChild !== page.element) turnTo(page.element);
  drawTop();
  page.show?.(Object.fromEntries(new URLSearchParams(query)));
  page.refresh();
}

store.watchers.add(() => {
  drawBanner();
  if (store.failure) return;
  if (settings.profile && !store.state.profiles.includes(settings.profile)) chooseProfile("");
  if (!current) return route();
  drawTop();
  made[current].refresh();
});
addEventListener("hashchange", () => route());
// A link may name a term from a note, which must stay out of the browser's history.
addEventListener("click", (event) => {
  const target = event.target.closest("a[href^='#']")?.getAttribute("href");
  if (!target?.includes("?")) return;
  event.preventDefault();
  document.querySelectorAll("dialog").forEach((it) => it.close());
  history.pushState(null, "", target.split("?")[0]);
  route(target);
});
addEventListener("keydown", (event) => {
  if (!document.querySelector("dialog[open]") && !(composing(event) && event.target.matches("input, textarea"))) {
    made[current]?.key?.(event);
  }
});
addEventListener("focus", () => sync());

async function poll() {
  if (!document.hidden || !store.state) await sync();
  setTimeout(poll, POLL_MILLISECONDS);
}

fill(document.body, top, banner, main, toasts);
poll();
