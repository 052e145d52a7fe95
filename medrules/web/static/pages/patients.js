// The Patients page: those who meet a condition on the left, and on the right the chosen one's notes.

import { ask, latest } from "../api.js";
import { card, empty, fill, h, onEnter, refill, section, table, tabs } from "../dom.js";
import { named, number, t } from "../language.js";
import { failure, findings } from "../parts/findings.js";
import { badge, marked } from "../parts/marks.js";
import { loadButton } from "../parts/texts.js";
import { link, showNote, store } from "../store.js";

const PAGE_SIZE = 50;

const reasons = (row) => row.reasons.map((it) => named("reason", it)).join(", ");

function explain(text, { start, end }) {
  showNote(text);
  location.hash = link("try", { start, end });
}

export default function () {
  let question = { condition: "", status: "included", first: 0 };
  let chosen = null;
  const input = onEnter(h("input.grow", { name: "condition", placeholder: t("patients.hint"), "aria-label": t("patients.condition") }), () => run());
  const [status, names, bar, list, pager, detail] = [h("span.muted"), h(".bar"), h(".bar"), h(".scroll"), h("footer.bar"), h(".scroll")];
  const form = h(".bar", input, h("button.primary", { onclick: () => run() }, t("patients.run")));
  const cards = [card("", t("page.patients"), status, form, names, bar, list, pager), card("", t("patients.evidence"), null, detail)];
  const element = h(".page.scores.patients");

  const load = latest(() => ask("patients", { ...question, count: PAGE_SIZE }), draw, (error) => {
    for (const it of [status, bar, pager, detail]) fill(it);
    bar.hidden = pager.hidden = true;
    fill(list, h(".padded", failure(error)));
  });
  const open = latest(
    () => ask("patients/notes", { condition: question.condition, patient: chosen.patient }),
    drawPatient,
    (error) => fill(detail, h(".padded", failure(error))),
  );

  function narrow(change) {
    question = { ...question, first: 0, ...change };
    fill(status, h("span.working", t("working")));
    load();
  }

  function run(condition = input.value.trim()) {
    input.value = condition;
    narrow({ condition });
  }

  function draw(answer) {
    const { definitions, counts, first, rows, problems } = answer;
    fill(status);
    refill(names, definitions.map((name) => h("button.small", { onclick: () => run(name) }, name)));
    names.hidden = !definitions.length;
    bar.hidden = pager.hidden = !counts;
    chosen = rows?.find((it) => it.patient === chosen?.patient) ?? rows?.[0];
    if (chosen) open();
    else fill(detail);
    if (!counts) return fill(list, empty(t("patients.ask"), t("patients.ask.about")));
    const total = counts[question.status];
    refill(bar, tabs(Object.entries(counts).map(([name, count]) => [name, t(`status.${name}`), h("span.count", number(count))]), question.status, (name) => narrow({ status: name })));
    const line = (it) => h("tr.choosable", { "aria-current": it === chosen, onclick: () => { chosen = it; draw(answer); } },
      h("td", h("button.link", it.patient)), h("td", it.first_date), h("td", it.last_date), h("td", number(it.notes)), h("td", reasons(it)));
    const heads = ["patient", "first", "last", "notes", "reasons"].map((it) => t(`patients.${it}`));
    refill(list, problems.length > 0 && findings(problems), rows.length ? table("figures", heads, rows.map(line)) : empty(t("patients.nobody")));
    refill(pager,
      h("span.grow.muted", total > 0 && t("list.range", first + 1, first + rows.length, total)),
      h("button", { disabled: !first, onclick: () => narrow({ first: Math.max(first - PAGE_SIZE, 0) }) }, t("list.previous")),
      h("button", { disabled: first + PAGE_SIZE >= total, onclick: () => narrow({ first: first + PAGE_SIZE }) }, t("list.next")));
  }

  function drawPatient(notes) {
    if (!chosen) return;
    const day = (it) => h("span.muted", it.date ?? t("reason.undated"));
    const quote = (it) => h("li", h("p.places", day(it), badge(it.modality)), h("p", it.before, h("strong", it.text), it.after));
    const note = (it) => h("li", h("p.places", day(it), it.type),
      h("p.chart", marked(it.text, it.mentions, { choose: (mention) => explain(it.text, mention) })));
    fill(detail,
      section([chosen.patient, t(`status.${chosen.status}`), reasons(chosen)].filter(Boolean).join(" · "), h("ul.rows", chosen.evidence.map(quote))),
      section(t("patients.all"), h("ul.rows", notes.map(note))));
  }

  return {
    element,
    refresh() {
      const loaded = store.state.texts.corpus.documents > 0;
      element.classList.toggle("bare", !loaded);
      if (!loaded) return fill(element, h("section.card", empty(t("patients.none"), t("patients.none.about"), loadButton())));
      if (element.firstChild !== cards[0]) fill(element, cards);
      load();
    },
  };
}
