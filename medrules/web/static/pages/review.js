// The Review page: the queue on the left, one proposal on the right, and a key for everything.

import { ask, latest } from "../api.js";
import { card, empty, field, fill, h, refill, tabs } from "../dom.js";
import { language, t } from "../language.js";
import { conceptPicker } from "../parts/concept-form.js";
import { busy, openDialog, report, toast } from "../parts/dialog.js";
import { failure, findings } from "../parts/findings.js";
import { actionTag, describe, evidenceView, previewView } from "../parts/proposal.js";
import { loadButton } from "../parts/texts.js";
import { documents, sync } from "../store.js";

export default function () {
  let queue = { proposals: [], decisions: [], who: "" };
  let tab = "waiting";
  let current = "";
  let shown = "";
  let deciding = false;
  const ticked = new Set();
  // The reviewer's edits by proposal, and the ids of this sitting's decisions, a batch to a key press.
  const edits = new Map();
  const batches = [];

  const [bar, list, foot, heading, evidence, outcome, keys] =
    [h(".bar"), h(".scroll"), h("footer.bar"), h(".heading"), h("div"), h("div"), h("footer.bar.keys")];
  const proposal = () => queue.proposals.find((it) => it.id === current);
  const position = () => queue.proposals.findIndex((it) => it.id === current);
  const targets = () => (ticked.size ? [...ticked] : [current].filter(Boolean));

  const load = latest(() => ask("review/queue"), (answer) => {
    const place = Math.max(position(), 0);
    const following = queue.proposals.slice(place).map((it) => it.id);
    queue = answer;
    const ids = new Set(queue.proposals.map((it) => it.id));
    for (const id of ticked) if (!ids.has(id)) ticked.delete(id);
    turnTo([current, ...following].find((id) => ids.has(id)) ?? queue.proposals.at(current ? -1 : 0)?.id ?? "");
  }, (error) => fill(list, h(".padded", failure(error))));

  const preview = latest(
    async () => proposal() && { id: current, ...(await ask("review/preview", { id: current, ...edits.get(current) })) },
    (answer) => {
      if (answer?.id !== current || !proposal()) return;
      drawHeading(answer.change);
      fill(outcome, previewView(answer));
    },
    (error) => fill(outcome, failure(error)));

  function turnTo(id) {
    current = id;
    drawList();
    list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    const it = proposal();
    if (!it) {
      fill(heading, empty(t("review.none"), t("review.none.about"), documents() ? proposeButton("primary") : loadButton()));
      [evidence, outcome].forEach((part) => fill(part));
    } else if (shown !== id) {
      drawHeading(it);
      fill(evidence, evidenceView(it));
      fill(outcome, previewView({ effect: it.effect }));
    }
    shown = id;
    preview();
  }

  function drawHeading(change) {
    const it = proposal();
    fill(heading, h("h3.headword", { lang: "ja" }, change.phrase || change.term, actionTag(change.action), edits.has(current) && h("span.tag", t("review.edited"))),
      h("p", describe(change)),
      h("p.muted", [t("review.confidence", it.confidence.toFixed(2)), t("review.frequency", it.frequency, it.documents), t(`review.helps.${it.helps}`)].join(" · ")));
  }

  const waitingRow = (it) => h("li.choosable", { "aria-current": it.id === current, onclick: (event) => event.target.type === "checkbox" || turnTo(it.id) },
    h("input", { type: "checkbox", checked: ticked.has(it.id), "aria-label": t("review.tickOne", it.term), onchange: () => tick(it.id) }),
    h("span.grow", { lang: "ja" }, it.phrase || it.term), actionTag(it.action),
    h("meter", { value: it.confidence, title: t("review.confidence", it.confidence.toFixed(2)) }), h("small.muted.times", `×${it.frequency}`));

  const decidedRow = (it) => h("li", h(".grow", h("strong", { lang: "ja" }, it.change.phrase || it.change.term), " ",
    h(`span.tag.${it.verdict}`, t(`review.verdict.${it.verdict}`)),
    h("p.muted", `${it.who} · ${new Date(it.when).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" })}`)),
  h("button.small", { onclick: () => act(() => undo([it.id])) }, t("review.undo")));

  function drawList() {
    const { proposals, decisions } = queue;
    const all = proposals.length > 0 && ticked.size === proposals.length;
    const counted = (name, rows) => [name, t(`review.${name}`), h("span.count", rows.length)];
    refill(bar, tabs([counted("waiting", proposals), counted("decided", decisions)], tab, (name) => {
      tab = name;
      drawList();
    }));
    refill(list, h("ul.rows.queue", tab === "waiting" ? proposals.map(waitingRow) : decisions.map(decidedRow)));
    foot.hidden = tab !== "waiting" || !proposals.length;
    refill(foot, h("label.grow", h("input", { type: "checkbox", checked: all, onchange: () => tick(...proposals.map((it) => it.id).filter((id) => all || !ticked.has(id))) }),
      " ", ticked.size ? t("review.ticked", ticked.size) : t("review.tickAll")), h("button.quiet.small", { onclick: clear }, t("review.clear")));
    const button = (kind, key, words, disabled = !proposal()) => h(`button.${kind}`, { disabled, onclick: KEYS[key] }, h("kbd", key.toUpperCase()), words);
    refill(keys,
      button("primary", "a", ticked.size ? t("review.acceptMany", ticked.size) : t("review.accept")),
      button("", "r", ticked.size ? t("review.rejectMany", ticked.size) : t("review.reject")),
      button("", "e", t("edit")), button("", "s", t("review.skip")), button("", "u", t("review.undo"), !lastBatch().length),
      h("span.grow.muted.hints", h("kbd", "J"), h("kbd", "K"), t("review.move"), h("kbd", "X"), t("review.tick")));
  }

  function tick(...ids) {
    for (const id of ids) if (id && !ticked.delete(id)) ticked.add(id);
    drawList();
  }

  /** One change at a time: a key pressed meanwhile would decide a proposal that no one has seen. */
  async function act(change) {
    if (deciding) return;
    deciding = true;
    keys.ariaBusy = "true";
    await change().catch(report);
    await load();
    deciding = false;
    keys.ariaBusy = "false";
    sync();
  }

  function tell({ made, refused, warnings }, words) {
    const termOf = (id) => queue.proposals.find((it) => it.id === id)?.term ?? id;
    const terms = made.slice(0, 5).map((it) => it.change.phrase || it.change.term).join("、") + (made.length > 5 ? "…" : "");
    const refusals = refused.map((it) => [h("p", t("review.refused", termOf(it.id), it.reason)), findings(it.diagnostics)]);
    if (made.length + refused.length) {
      toast([made.length > 0 && t(words, made.length, terms), refusals, findings(warnings)], refused.length + warnings.length ? "warning" : "good");
    }
  }

  function decide(verdict) {
    const answers = targets().map((id) => ({ id, verdict, ...edits.get(id) }));
    const run = () => act(async () => {
      const result = await ask("review/decide", { answers });
      if (result.made.length) batches.push(result.made.map((it) => it.id));
      tell(result, `review.done.${verdict}`);
    });
    if (!ticked.size) return answers.length && run();
    const label = t(`review.${verdict}Many`, answers.length);
    const terms = queue.proposals.filter((it) => ticked.has(it.id)).map((it) => h("span.term", { lang: "ja" }, it.phrase || it.term));
    openDialog({ title: label, body: h("p", terms), actions: [{ label, run }] });
  }

  /** This sitting's last batch that still stands, or else the reviewer's last decision of an earlier one. */
  function lastBatch() {
    const standing = new Set(queue.decisions.map((it) => it.id));
    const own = queue.decisions.filter((it) => it.who === queue.who).slice(0, 1).map((it) => it.id);
    return batches.map((ids) => ids.filter((id) => standing.has(id))).findLast((ids) => ids.length) ?? own;
  }

  async function undo(ids) {
    const result = await ask("review/undo", { ids });
    current = result.made.at(-1)?.proposal ?? current;
    tell(result, "review.done.undo");
  }

  async function skip() {
    const next = queue.proposals[position() + 1] ?? queue.proposals[0];
    await ask("review/skip", { id: current });
    current = next.id;
  }

  function edit() {
    const it = proposal();
    const before = edits.get(it.id);
    const words = h("input", { name: "words", lang: "ja", value: before?.words ?? (it.phrase || it.term) });
    const picker = ["add", "variant"].includes(it.action) && conceptPicker(it.term, before?.concept ?? it.concept?.name ?? "");
    const run = async () => {
      const edited = { words: words.value, concept: picker ? picker.input.value : null };
      await ask("review/preview", { id: it.id, ...edited });
      edits.set(it.id, edited);
      preview();
    };
    openDialog({ title: t("review.edit"), body: [field(t("term"), words), picker && picker.element], actions: [{ label: t("apply"), run }] });
  }

  function clear() {
    const run = () => ask("review/clear").then(load).then(sync);
    openDialog({ title: t("review.clear"), body: h("p", t("review.clear.ask")), actions: [{ label: t("review.clear"), kind: "danger", run }] });
  }

  function proposeButton(kind) {
    const run = async () => {
      toast(t("review.proposed", await ask("review/propose")));
      [current, shown, tab, queue.proposals] = ["", "", "waiting", []];
      await load();
      sync();
    };
    const button = h(`button.${kind}`, { onclick: () => busy(button, run) }, t("review.propose"));
    return button;
  }

  const move = (by) => () => turnTo((queue.proposals[position() + by] ?? proposal())?.id ?? "");
  const KEYS = {
    a: () => decide("accept"), r: () => decide("reject"), x: () => tick(current),
    e: () => proposal() && edit(), s: () => proposal() && act(skip), u: () => lastBatch().length && act(() => undo(lastBatch())),
    j: move(1), k: move(-1), arrowdown: move(1), arrowup: move(-1),
  };

  return {
    element: h(".page.review",
      card("", t("review.queue"), proposeButton(""), bar, list, foot),
      card("proposal", t("review.proposal"), null, h(".scroll.padded", heading, h(".halves", evidence, outcome)), keys)),
    refresh: load,
    key(event) {
      // With an IME switched on, a key may arrive with no letter of its own.
      const name = (event.key === "Process" ? event.code.replace("Key", "") : event.key).toLowerCase();
      if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select") || !Object.hasOwn(KEYS, name)) return;
      event.preventDefault();
      if (!event.repeat || !"arsu".includes(name)) KEYS[name]();
    },
  };
}
