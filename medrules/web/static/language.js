// The interface's words. Each entry under words/ is a pair: English, then Japanese.

import changes from "./words/changes.js";
import common from "./words/common.js";
import editor from "./words/editor.js";
import label from "./words/label.js";
import lexicon from "./words/lexicon.js";
import notes from "./words/notes.js";
import patients from "./words/patients.js";
import review from "./words/review.js";
import rules from "./words/rules.js";
import scores from "./words/scores.js";

const WORDS = { ...changes, ...common, ...editor, ...label, ...lexicon, ...notes, ...patients, ...review, ...rules, ...scores };
const LANGUAGES = ["en", "ja"];

const preferred = [localStorage.getItem("language") ?? "", ...navigator.languages].map((it) => it.split("-")[0]);
export let language = preferred.find((it) => LANGUAGES.includes(it)) ?? "en";

export function switchLanguage() {
  language = LANGUAGES.find((it) => it !== language);
  localStorage.setItem("language", language);
}

export const number = (value) => value.toLocaleString(language);

export const when = (time) => new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** In the words, `{0}` is the first value, and `{0|one|many}` a word that agrees with it. */
export function t(key, ...values) {
  return (WORDS[key]?.[LANGUAGES.indexOf(language)] ?? key).replace(/\{(\d)(?:\|(.*?)\|(.*?))?\}/g, (_, at, one, many) => {
    if (many) return values[at] === 1 ? one : many;
    return typeof values[at] === "number" ? number(values[at]) : values[at];
  });
}

/** The words for a name that a project may have made up, such as a label; else the name itself. */
export const named = (kind, name) => (`${kind}.${name}` in WORDS ? t(`${kind}.${name}`) : name);
