// Long lists. None stops without saying so.

import { h } from "../dom.js";
import { t } from "../language.js";

/** The first `most` of `items`, each drawn by `draw`, and a button that shows the others. */
export function abridged(name, items, draw, most) {
  const list = h(name, items.slice(0, most).map(draw));
  const showAll = () => {
    const rest = items.slice(most).map(draw);
    list.append(...rest);
    button.remove();
    Object.assign(rest[0], { tabIndex: -1 }).focus();
  };
  const button = h("button.quiet.small", { onclick: showAll }, t("list.showAll", items.length));
  return [list, items.length > most && button];
}

/** For a list of which the server sent only the first `shown`. */
export const remainder = (shown, total) => total > shown && h("p.muted", t("list.more", total - shown));

/** `page` has the index of its `first` row, its `size` when full, and the `total` or else whether there are `more`. */
export function pager(page, rows, turn) {
  const { first, size, total, more = first + rows < total } = page;
  const button = (words, possible, to) => h("button", { "aria-disabled": !possible, onclick: () => possible && turn(to) }, t(words));
  return [
    h("span.grow.muted", { role: "status" }, rows > 0 && t(total === undefined ? "list.rangeOfMore" : "list.range", first + 1, first + rows, total)),
    button("list.previous", first > 0, Math.max(first - size, 0)),
    button("list.next", more, first + size),
  ];
}
