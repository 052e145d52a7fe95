// The facts of a note, under its mentions on the Try page, and how an edit changes them.

import { h } from "../dom.js";
import { named, t } from "../language.js";
import { badge } from "./marks.js";

const slotView = ([name, { text, value }]) => h("span.tag", { title: text ?? "" }, `${name}=${value}`);

const factCells = ({ modality, slots }, name) =>
  [h(".grow", { lang: "ja" }, name, " ", Object.entries(slots).flatMap((slot) => [slotView(slot), " "])), badge(modality)];

/** `chosen` is the index of the fact that is explained, and `choose` takes another. */
export function factList(found, chosen, choose) {
  const row = (fact, index) =>
    h("li.choosable", { "aria-current": index === chosen, onclick: () => choose(index) }, factCells(fact, h("button.link", named("fact", fact.type))));
  return found.length > 0 && h("section", { id: "facts" }, h("h3.group", t("try.facts"), h("span.count", found.length)), h("ul.rows.mentions", found.map(row)));
}

const sideView = (name, found) => [h("p.muted", t(name), !found.length && " —"), h("ul.rows", found.map((fact) => h("li", factCells(fact, h("strong", named("fact", fact.type))))))];

export const factChangeView = ({ document, text, before, after }) =>
  h("li", h("p.places", h("span.tag", t("change.facts")), h("span.muted", document)), h("p", { lang: "ja" }, text), sideView("before", before), sideView("after", after));
