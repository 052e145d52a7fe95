// The Scores page: figures on the left, and on the right the errors behind them.

import { ask, latest } from "../api.js";
import { card, empty, fill, h, refill, section, table, tabs } from "../dom.js";
import { named, number, t } from "../language.js";
import { report } from "../parts/dialog.js";
import { failure } from "../parts/findings.js";
import { MODALITIES, badge, comparison } from "../parts/marks.js";
import { loadButton } from "../parts/texts.js";
import { link, store } from "../store.js";

const PAGE_SIZE = 50;

const percent = (share) => (share * 100).toFixed(1);

async function explain({ place, span: [start, end] }) {
  store.note = await ask("scores/document", place);
  location.hash = link("try", { start, end });
}

export default function () {
  // Which errors are listed: those of a label, of a kind, or of one cell of the confusion table.
  let filter = { label: "", kind: "", cell: null, first: 0 };
  const [figures, status, bar, list, pager] = [h(".scroll"), h("span.muted"), h(".bar"), h(".scroll"), h("footer.bar")];
  const cards = [card("", t("scores.figures"), status, figures), card("", t("scores.errors"), null, bar, list, pager)];
  const element = h(".page.scores");

  const load = latest(() => ask("scores", { ...filter, count: PAGE_SIZE }), (scores) => {
    fill(status, t("texts.count", scores.documents));
    drawFigures(scores);
    drawErrors(scores);
  }, (error) => {
    fill(status);
    fill(figures, h(".padded", failure(error)));
  });

  function narrow(change) {
    filter = { ...filter, first: 0, ...change };
    list.scrollTop = 0;
    load();
  }

  function drawFigures({ overall, labels, confusion, family }) {
    const modalities = MODALITIES.filter((it) => family || it !== "family");
    const labelRow = (it) => h("tr.choosable", { "aria-current": filter.label === it.label, onclick: () => narrow({ label: filter.label === it.label ? "" : it.label, cell: null }) },
      h("td", h("button.link", named("label", it.label))), h("td", number(it.gold)), h("td", number(it.predicted)),
      h("td", percent(it.precision)), h("td", percent(it.recall)), h("td", h("strong", percent(it.f1))));
    const cell = (gold, found) => {
      const count = confusion[gold]?.[found] ?? 0;
      if (gold === found || !count) return h(gold === found ? "td.agreed" : "td.muted", number(count));
      const pressed = String(filter.cell) === String([gold, found]);
      return h("td.choosable", { "aria-current": pressed, onclick: () => narrow({ cell: pressed ? null : [gold, found], kind: "", label: "" }) }, h("button.link", number(count)));
    };
    refill(figures,
      h(".tiles", ["exact", "exact+modality", "overlap"].map((name) => h("div", t(`scores.${name}`), h("strong", percent(overall[name].f1))))),
      section(t("scores.byLabel"), table("figures", [t("label"), t("scores.gold"), t("scores.found"), t("scores.precision"), t("scores.recall"), "F1"], Object.entries(labels).map(([label, { exact }]) => labelRow({ label, ...exact })))),
      section(t("scores.confusion"), table("figures.confusion", [t("scores.axes"), ...modalities.map((it) => named("modality", it))],
        modalities.map((gold) => h("tr", h("th", { scope: "row" }, badge(gold)), modalities.map((found) => cell(gold, found))))),
      !family && h("p.muted", h("small", t("scores.noFamily")))));
  }

  function drawErrors({ kinds, mistakes, total, first }) {
    const every = Object.values(kinds).reduce((sum, it) => sum + it, 0);
    const options = [["", t("all"), every], ...Object.entries(kinds).map(([kind, count]) => [kind, named("mistake", kind), count])];
    refill(bar, tabs(options.map(([kind, words, count]) => [kind, words, h("span.count", number(count))]), filter.kind, (kind) => narrow({ kind })));
    const row = (it) => h("li",
      h("p.places", h("span.tag.warning", named("mistake", it.kind)), h("span.grow.muted", it.place.document),
        h("button.quiet.small", { onclick: () => explain(it).catch(report) }, t("scores.try"))),
      comparison(it.text, [t("scores.gold"), it.gold], [t("scores.found"), it.found]));
    fill(list, mistakes.length ? h("ul.rows.mistakes", mistakes.map(row)) : empty(t("scores.noErrors")));
    const narrowed = filter.cell?.map((it) => named("modality", it)).join(" → ") ?? (filter.label && named("label", filter.label));
    refill(pager,
      h("span.grow.muted", total > 0 && t("scores.range", first + 1, first + mistakes.length, total)),
      narrowed && h("button", { onclick: () => narrow({ label: "", cell: null }) }, narrowed, " ×"),
      h("button", { disabled: !first, onclick: () => narrow({ first: Math.max(first - PAGE_SIZE, 0) }) }, t("scores.previous")),
      h("button", { disabled: first + PAGE_SIZE >= total, onclick: () => narrow({ first: first + PAGE_SIZE }) }, t("scores.next")));
  }

  return {
    element,
    refresh() {
      const loaded = store.state.texts.gold.documents > 0;
      element.classList.toggle("bare", !loaded);
      if (!loaded) return fill(element, h("section.card", empty(t("scores.none"), t("scores.none.about"), loadButton(t("scores.load")))));
      if (element.firstChild !== cards[0]) fill(element, cards);
      fill(status, h("span.working", t("working")));
      load();
    },
  };
}
