// The facts of a note, under its mentions on the Try page, and how an edit changes them.

import { h } from "../dom.js";
import { t } from "../language.js";
import { badge } from "./marks.js";

const slotView = ([name, { text, value }]) => h("span.tag", { title: text ?? "" }, `${name}=${value}`);

const factView = ({ type, modality, rule, slots }) =>
  h("li", { lang: "ja", title: rule }, h(".grow", h("code", type), " ", Object.entries(slots).flatMap((slot) => [slotView(slot), " "])), badge(modality));

export const factList = (found = []) =>
  found.length > 0 && h("section", { id: "facts" }, h("h3.group", t("try.facts"), h("span.count", found.length)), h("ul.rows", found.map(factView)));

const sideView = (name, found) => [h("p.muted", t(name), !found.length && " —"), h("ul.rows", found.map(factView))];

export const factChangeView = ({ document, text, before, after }) =>
  h("li", h("p.places", h("span.tag", t("change.facts")), h("span.muted", document)), h("p", { lang: "ja" }, text), sideView("before", before), sideView("after", after));
