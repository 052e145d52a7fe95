// The Scores page: figures on the left, and on the right the errors behind them.

import { ask, latest } from "../api.js";
import { card, empty, fill, h, refill, section, table, tabs } from "../dom.js";
import { named, number, t } from "../language.js";
import { addTerm } from "../parts/concept-form.js";
import { report } from "../parts/dialog.js";
import { failure } from "../parts/findings.js";
import { pager } from "../parts/lists.js";
import { MODALITIES, badge, comparison } from "../parts/marks.js";
import { loadButton } from "../parts/texts.js";
import { link, showNote, store } from "../store.js";

// Which errors are listed: those of a label, of a kind, or of one cell of the confusion table.
// This outlives the page, which is made anew when the language changes.
let filter = { label: "", kind: "", cell: null, first: 0 };

const percent = (share) => (share * 100).toFixed(1);

async function explain({ place, span: [start, end] }) {
  showNote(await ask("scores/document", place));
  location.hash = link("try", { start, end });
}

export default function () {
  // The button that last led to Try, to which the keyboard comes back.
  let left = null;
  const [figures, status, bar, list, turning] = [h(".scroll"), h("span.muted"), h(".bar"), h(".scroll"), h("footer.bar")];
  const filters = h(".bar", { id: "filters" });
  const cards = [card("", t("scores.figures"), status, figures), card("", t("scores.errors"), null, bar, filters, list, turning)];
  const element = h(".page.scores");

  const load = latest(() => ask("scores", filter), (scores) => {
    filter.first = scores.first;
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
      return h("td.choosable", { "aria-current": pressed, onclick: () => narrow({ cell: pressed ? null : [gold, found], kind: "", label: "" }) }, h("button.link", { "aria-label": t("scores.cell", count, named("modality", gold), named("modality", found)) }, number(count)));
    };
    refill(figures,
      h(".tiles", ["exact", "exact+modality", "overlap"].map((name) => h("div", t(`scores.${name}`), h("strong", percent(overall[name].f1))))),
      section(t("scores.byLabel"), table("figures", [t("label"), t("scores.gold"), t("scores.found"), t("scores.precision"), t("scores.recall"), "F1"], Object.entries(labels).map(([label, { exact }]) => labelRow({ label, ...exact })))),
      section(t("scores.confusion"), table("figures.confusion", [t("scores.axes"), ...modalities.map((it) => named("modality", it))],
        modalities.map((gold) => h("tr", h("th", { scope: "row" }, badge(gold)), modalities.map((found) => cell(gold, found))))),
      !family && h("p.muted", h("small", t("scores.noFamily")))));
  }

  function mistakeRow(mistake) {
    const { kind, document, text, gold, found, missing } = mistake;
    const seeWhy = (event) => {
      left = event.currentTarget;
      explain(mistake).catch(report);
    };
    return h("li",
      h("p.places", h("span.tag.warning", named("mistake", kind)), h("span.grow.muted", document),
        missing.map(([name, label]) => h("button.quiet.small", { onclick: () => addTerm({ name, label }) }, t("lexicon.addThis", name))),
        h("button.quiet.small", { onclick: seeWhy }, t("scores.try"))),
      comparison(text, [t("scores.gold"), gold], [t("scores.found"), found]));
  }

  function drawFilters() {
    const inForce = [
      filter.label && [named("label", filter.label), { label: "" }],
      filter.cell && [filter.cell.map((modality) => named("modality", modality)).join(" → "), { cell: null }],
      filter.kind && [named("mistake", filter.kind), { kind: "" }],
    ].filter(Boolean);
    const lift = (change) => {
      list.focus();
      narrow(change);
    };
    filters.hidden = !inForce.length;
    refill(filters, h("span.muted", t("scores.filters")),
      inForce.map(([words, change]) => h("button.small", { "aria-label": t("scores.unfilter", words), onclick: () => lift(change) }, words, " ×")));
  }

  function drawErrors(scores) {
    const { kinds, mistakes } = scores;
    const every = Object.values(kinds).reduce((sum, count) => sum + count, 0);
    const options = [["", t("all"), every], ...Object.entries(kinds).map(([kind, count]) => [kind, named("mistake", kind), count])];
    refill(bar, tabs(options.map(([kind, words, count]) => [kind, words, h("span.count", number(count))]), filter.kind, (kind) => narrow({ kind })));
    drawFilters();
    refill(list, mistakes.length ? h("ul.rows.mistakes", mistakes.map(mistakeRow)) : empty(t("scores.noErrors")));
    refill(turning, pager(scores, mistakes.length, (first) => narrow({ first })));
  }

  return {
    element,
    show() {
      left?.focus({ preventScroll: true });
      left = null;
    },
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
