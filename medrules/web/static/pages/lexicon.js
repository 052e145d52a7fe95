// The Lexicon page: search on the left, one concept on the right.

import { ask, latest } from "../api.js";
import { card, composing, empty, facts, fill, h, onSettled, refill, section, select, table, tabs } from "../dom.js";
import { named, number, t } from "../language.js";
import { changeButton } from "../parts/change.js";
import { addTerm, editConcept, entryOf } from "../parts/concept-form.js";
import { openExport } from "../parts/export-form.js";
import { failure, placeLink } from "../parts/findings.js";
import { openImport } from "../parts/import-form.js";
import { abridged, pager } from "../parts/lists.js";
import { codeChips, mainCode } from "../parts/marks.js";
import { store } from "../store.js";

const MODES = ["any", "exact", "fuzzy", "code"];
const EXCLUSIONS_SHOWN = 200;

export default function () {
  let overview = null;
  let hits = [];
  let chosen = "";
  let first = 0;
  // What is listed while nothing is searched for.
  let tab = "files";

  const query = h("input.grow", { type: "search", id: "search", placeholder: t("lexicon.search"), "aria-label": t("lexicon.search"), onkeydown: step });
  const mode = select(MODES.map((it) => [it, t(`lexicon.mode.${it}`)]), { "aria-label": t("lexicon.mode"), onchange: () => find() });
  const label = select([["", t("lexicon.anyLabel")], ...store.state.labels.map((it) => [it, named("label", it)])],
    { "aria-label": t("label"), onchange: () => find() });
  const size = h("span.muted");
  const results = h(".scroll");
  const [overviewTabs, turning] = [h(".bar"), h("footer.bar", { hidden: true })];
  const detail = h(".scroll.padded");
  const add = (name) => addTerm({ name, label: label.value || "disease" }, { done: lookUp });

  const search = latest(
    () => (query.value.trim() ? ask("lexicon/search", { query: query.value.trim(), mode: mode.value, label: label.value, first }) : null),
    drawResults,
    (error) => fill(results, h(".padded", failure(error))));
  const open = latest(
    () => (chosen ? ask("lexicon/show", { term: chosen }) : null),
    (found) => refill(detail, found ? drawConcept(found) : empty(t("lexicon.pick"), t("lexicon.pick.about"))),
    (error) => fill(detail, failure(error)));
  const survey = latest(() => ask("lexicon/overview"), (answer) => {
    overview = answer;
    fill(size, t("lexicon.size", overview.terms));
    if (!query.value.trim()) drawResults(null);
  }, (error) => fill(results, h(".padded", failure(error))));

  function find() {
    turnTo(0);
  }

  function turnTo(row) {
    [chosen, first, results.scrollTop] = ["", row, 0];
    search();
  }

  function lookUp(term) {
    if (term) Object.assign(query, { value: term });
    [mode.value, label.value, chosen, first] = ["any", "", term, 0];
    search();
  }

  function choose(term) {
    chosen = term;
    hits.forEach((hit, at) => (results.querySelectorAll("tbody tr")[at].ariaCurrent = hit.term === term));
    results.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    open();
  }

  function step(event) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by || composing(event)) return;
    event.preventDefault();
    const next = hits[hits.findIndex((it) => it.term === chosen) + by];
    if (next) choose(next.term);
  }

  function drawResults(found) {
    hits = found?.hits ?? [];
    const row = ({ term, match, excluded, concept }) => h("tr.choosable", { onclick: () => choose(term) },
      h("td", h("button.link", { lang: "ja" }, term), excluded && h("span.tag.warning", t("lexicon.excluded")), match === "fuzzy" && h("span.tag", t("lexicon.near"))),
      h("td", { lang: "ja" }, concept.name), h("td", mainCode(concept.codes)), h("td.muted", named("label", concept.label)));
    const text = query.value.trim();
    const addable = found && !first && !found.is_code && !hits.some((it) => it.match === "exact");
    overviewTabs.hidden = Boolean(found);
    turning.hidden = !found?.more && !found?.first;
    if (found) refill(turning, pager(found, hits.length, turnTo));
    if (!found) refill(results, overview && drawOverview());
    else refill(results,
      hits.length ? table("hits", [t("term"), t("concept"), "ICD-10", t("label")], hits.map(row)) : empty(t("lexicon.nothing", text)),
      addable && h("p.padded.centred", h("button", { onclick: () => add(text) }, t("lexicon.addThis", text))));
    choose((hits.find((it) => it.term === chosen) ?? hits[0])?.term ?? "");
  }

  function drawExclusions() {
    const row = ({ word, at, is_phrase, is_term }) => h("li",
      h(".grow", h("strong", { lang: "ja" }, word), " ", !is_term && h("span.tag", t(is_phrase ? "lexicon.phrase" : "lexicon.unlisted"))), placeLink(at),
      Object.assign(changeButton("button.small", t("lexicon.lift"), "lexicon/exclude", { term: word, undo: true }), { ariaLabel: `${t("lexicon.lift")}: ${word}` }));
    return overview.exclusions.length ? abridged("ul.rows.queue", overview.exclusions, row, EXCLUSIONS_SHOWN) : empty(t("lexicon.noExclusions"));
  }

  function drawOverview() {
    const counted = (name, rows) => [name, t(`lexicon.${name}`), h("span.count", number(rows.length))];
    refill(overviewTabs, tabs([counted("files", overview.lexicons), counted("exclusions", overview.exclusions)], tab, (name) => {
      tab = name;
      drawResults(null);
    }));
    if (tab === "exclusions") return drawExclusions();
    const row = ({ path, concepts, terms }) => h("tr", h("td", path), h("td.number", number(concepts)), h("td.number", number(terms)));
    return table("figures", [t("file"), t("lexicon.entries"), t("lexicon.terms")], overview.lexicons.map(row));
  }

  function drawConcept({ concept, sources, others, excluded_at }) {
    const excluded = hits.find((it) => it.term === chosen)?.excluded;
    const place = (it) => {
      const entry = entryOf(it.entry);
      return h("li", h(".grow", h("strong", { lang: "ja" }, entry.name), " ", mainCode(entry.codes),
        h("p.places", placeLink([it.path, it.line]), h("span.muted", it.source))),
      changeButton("button.small", t("lexicon.removeEntry"), "lexicon/remove", { path: it.path, entry: it.entry }));
    };
    return [
      h("h3.headword", { lang: "ja" }, concept.name, h("span.tag", named("label", concept.label))),
      excluded_at.length > 0 && h(".notice.warning", t("lexicon.excludedAt", excluded_at.join(", "))),
      facts([
        [t("reading"), concept.reading], [t("codes"), codeChips(concept.codes)],
        [t("lexicon.terms"), concept.terms.map((it) => h("span.term", { lang: "ja" }, it))],
        [t("remark"), concept.note], ["ID", h("code", concept.id)],
      ]),
      h(".actions",
        h("button", { onclick: () => editConcept(chosen, { concept, sources }, lookUp) }, t("edit")),
        h("button", { onclick: () => addTerm({ label: concept.label }, { variantOf: concept.name }) }, t("lexicon.addVariant")),
        changeButton("button", t(excluded ? "lexicon.include" : "lexicon.exclude", chosen), "lexicon/exclude", { term: chosen, undo: Boolean(excluded) })),
      section(t("lexicon.sources"), h("ul.rows", sources.map(place))),
      others.length > 0 && section(t("lexicon.others"), h("ul.rows", others.map(place))),
    ];
  }

  onSettled(query, find);
  const tools = [size, h("button", { onclick: () => overview && openImport(overview.imports) }, t("import")),
    h("button", { onclick: () => overview && openExport(overview) }, t("export")),
    h("button.primary", { onclick: () => add("") }, t("form.add"))];
  return {
    element: h(".page.lexicon",
      card("", t("page.lexicon"), tools, h(".bar", query, mode, label), overviewTabs, results, turning),
      card("concept", t("concept"), null, detail)),
    show({ term }) {
      if (term) lookUp(term);
      query.focus();
    },
    refresh() {
      survey();
      search();
    },
  };
}
