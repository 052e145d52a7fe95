// The Lexicon page: search on the left, one concept on the right.

import { ask, latest } from "../api.js";
import { card, composing, empty, facts, fill, h, onSettled, refill, section, select, table } from "../dom.js";
import { named, number, t } from "../language.js";
import { addTerm, amendConcept, confirmExclusion, editEntry, entryOf, exclude } from "../parts/concept-form.js";
import { report } from "../parts/dialog.js";
import { openExport } from "../parts/export-form.js";
import { failure, placeLink } from "../parts/findings.js";
import { codeChips, mainCode } from "../parts/marks.js";
import { store } from "../store.js";

const MODES = ["any", "exact", "fuzzy", "code"];

export default function () {
  let overview = null;
  let hits = [];
  let chosen = "";

  const query = h("input.grow", { type: "search", id: "search", placeholder: t("lexicon.search"), "aria-label": t("lexicon.search"), onkeydown: step });
  const mode = select(MODES.map((it) => [it, t(`lexicon.mode.${it}`)]), { "aria-label": t("lexicon.mode"), onchange: () => find() });
  const label = select([["", t("lexicon.anyLabel")], ...store.state.labels.map((it) => [it, named("label", it)])],
    { "aria-label": t("label"), onchange: () => find() });
  const size = h("span.muted");
  const results = h(".scroll");
  const detail = h(".scroll.padded");
  const add = (name) => addTerm({ name, label: label.value || "disease" }, { done: lookUp });

  const search = latest(
    () => (query.value.trim() ? ask("lexicon/search", { query: query.value.trim(), mode: mode.value, label: label.value }) : null),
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
    chosen = "";
    search();
  }

  function lookUp(term) {
    if (term) Object.assign(query, { value: term });
    [mode.value, label.value, chosen] = ["any", "", term];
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
    const addable = found && mode.value !== "code" && !hits.some((it) => it.match === "exact");
    if (!found) fill(results, overview && drawOverview());
    else fill(results,
      hits.length ? table("hits", [t("term"), t("concept"), "ICD-10", t("label")], hits.map(row)) : empty(t("lexicon.nothing", text)),
      found.more && h("p.muted.padded", t("lexicon.more", hits.length)),
      addable && h("p.padded.centred", h("button", { onclick: () => add(text) }, t("lexicon.addThis", text))));
    choose((hits.find((it) => it.term === chosen) ?? hits[0])?.term ?? "");
  }

  function drawOverview() {
    const row = ({ path, concepts, terms }) => h("tr", h("td", path), h("td.number", number(concepts)), h("td.number", number(terms)));
    return table("figures", [t("file"), t("lexicon.entries"), t("lexicon.terms")], overview.lexicons.map(row));
  }

  function drawConcept({ concept, sources, others, excluded_at }) {
    const local = sources.find((it) => it.path === overview?.local);
    // A change made in the local lexicon wins, and leaves a shipped or imported one as it came.
    const edit = () => (local ? editEntry(local, lookUp) : amendConcept(concept));
    const excluded = hits.find((it) => it.term === chosen)?.excluded;
    const place = (it) => {
      const entry = entryOf(it.entry);
      return h("li", h(".grow", h("strong", { lang: "ja" }, entry.name), " ", mainCode(entry.codes),
        h("p.places", placeLink([it.path, it.line]), h("span.muted", it.source))),
      h("button.small", { onclick: () => editEntry(it, lookUp) }, t("lexicon.editEntry")));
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
        h("button", { onclick: edit }, t("edit")),
        h("button", { onclick: () => addTerm({ label: concept.label }, { variantOf: concept.name }) }, t("lexicon.addVariant")),
        excluded
          ? h("button", { onclick: () => exclude(chosen, true).catch(report) }, t("lexicon.include", chosen))
          : h("button", { onclick: () => confirmExclusion(chosen) }, t("lexicon.exclude", chosen))),
      section(t("lexicon.sources"), h("ul.rows", sources.map(place))),
      others.length > 0 && section(t("lexicon.others"), h("ul.rows", others.map(place))),
    ];
  }

  onSettled(query, find);
  const tools = [size, h("button", { onclick: () => overview && openExport(overview) }, t("export")),
    h("button.primary", { onclick: () => add("") }, t("form.add"))];
  return {
    element: h(".page.lexicon",
      card("", t("page.lexicon"), tools, h(".bar", query, mode, label), results),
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
