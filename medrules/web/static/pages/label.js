// The Label page: the samples and their scores, and then one reader's work on one of them.

import { ask, latest } from "../api.js";
import { card, empty, field, fill, h, refill, table } from "../dom.js";
import { language, named, number, t } from "../language.js";
import { busy, openDialog, toast } from "../parts/dialog.js";
import { failure } from "../parts/findings.js";
import { labelling } from "../parts/labelling.js";
import { loadButton } from "../parts/texts.js";
import { documents, sync } from "../store.js";

// Kept while the page is made anew in another language.
let reader = null;

function scoreTable(scores) {
  const row = ([name, { value, low, high, right, total }]) => h("tr", h("th", { scope: "row" }, named("estimate", name)),
    h("td", value.toFixed(3)), h("td", `${low.toFixed(3)} – ${high.toFixed(3)}`), h("td", `${number(right)} / ${number(total)}`));
  return table("figures", ["score", "value", "interval", "counts"].map((name) => t(`labelling.${name}`)), Object.entries(scores).map(row));
}

async function showScore({ name, path }) {
  const { judged, population, scores, by_type: byType, agreement, changed } = await ask("label/score", { sample: name });
  const body = [
    h("p", t("labelling.judged", judged, population)),
    changed > 0 && h(".notice.warning", t("labelling.changed", changed)),
    scoreTable(agreement ? { ...scores, agreement } : scores),
    Object.entries(byType).map(([type, each]) => h(".part", h("h3", type), scoreTable(each))),
    h("p.muted", t("labelling.command"), " ", h("code", `medrules eval ${path} --errors`)),
  ];
  openDialog({ title: name, body, wide: true });
}

async function propose({ name }) {
  toast(t("labelling.proposed", await ask("label/propose", { sample: name })));
  sync();
}

export default function () {
  let work = null;
  let usualName = "";
  const [tools, list] = [h("span"), h(".scroll")];
  const home = card("", t("labelling.samples"), tools, list);
  const element = h(".page.labelling");

  const load = latest(() => ask("label/samples"), ({ samples, who }) => {
    usualName ||= who;
    refill(tools, documents() ? h("button", { id: "draw", onclick: draw }, t("labelling.draw")) : loadButton());
    const heads = ["sample", "drawn", "notes", "readers", "actions"].map((name) => t(`labelling.${name}`));
    refill(list, samples.length ? table("", heads, samples.map(row)) : empty(t("labelling.none"), t("labelling.none.about")));
  }, (error) => fill(list, h(".padded", failure(error))));

  function row(sample) {
    const progress = ({ who, done, blind }) => h("p", `${who}: ${number(done)} / ${number(sample.notes)} `, blind && h("span.tag", t("labelling.blind")));
    const disabled = !sample.readers.some(({ done }) => done);
    const action = (name, run) => h("button", { name, disabled, onclick: (event) => busy(event.currentTarget, () => run(sample)) }, t(`labelling.${name}`));
    return h("tr", h("th", { scope: "row" }, sample.name), h("td", new Date(sample.drawn).toLocaleDateString(language)),
      h("td", number(sample.notes)), h("td", sample.readers.map(progress)),
      h("td", h(".tools", h("button.primary", { name: "begin", onclick: () => begin(sample) }, t("labelling.begin")),
        action("score", showScore), action("propose", propose))));
  }

  function draw() {
    const size = h("input", { name: "size", type: "number", min: 6, value: 100 });
    const seed = h("input", { name: "seed", type: "number", value: 0 });
    const byType = h("input", { name: "by-type", type: "checkbox" });
    const run = () => ask("label/draw", { size: Math.round(size.value), seed: Math.round(seed.value), by_type: byType.checked }).then(load);
    const body = [
      h("p", t("labelling.draw.about")),
      h(".columns", field(t("labelling.notes"), size), field(t("labelling.seed"), seed, t("labelling.seed.hint"))),
      h("p", h("label", byType, " ", t("labelling.byType"))),
    ];
    openDialog({ title: t("labelling.draw"), body, actions: [{ label: t("labelling.draw"), run }] });
  }

  /** Asked before any note is shown, so that a blind reader never sees a mark. */
  function begin(sample) {
    const blind = h("input", { name: "blind", type: "checkbox" });
    const who = h("input", { name: "who", value: usualName, oninput: keepMode });
    function keepMode() {
      const known = sample.readers.find((each) => each.who === who.value.trim());
      if (known || blind.disabled) blind.checked = known?.blind ?? false;
      blind.disabled = Boolean(known);
    }
    keepMode();
    const run = async () => {
      const place = { sample: sample.name, who: who.value.trim(), blind: blind.checked };
      await ask("label/note", place);
      [reader, usualName] = [place, place.who];
      refresh();
    };
    const body = [field(t("labelling.who"), who, t("labelling.who.hint")), h("p", h("label", blind, " ", t("labelling.hide")))];
    openDialog({ title: sample.name, body, actions: [{ label: t("labelling.begin"), run }] });
    who.select();
  }

  function leave() {
    reader = work = null;
    refresh();
  }

  function refresh() {
    element.classList.toggle("working-on", Boolean(reader));
    if (reader) {
      if (!work) fill(element, (work = labelling(reader, leave)).cards);
      return;
    }
    if (element.firstChild !== home) fill(element, home);
    load();
  }

  return { element, refresh, key: (event) => work?.key(event) };
}
