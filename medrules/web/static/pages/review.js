// The Review page: the queue on the left, one proposal on the right, and a key for everything.

import { ask, latest } from "../api.js";
import { card, empty, field, fill, h, once, refill, section, tabs } from "../dom.js";
import { number, t, when } from "../language.js";
import { conceptPicker } from "../parts/concept-form.js";
import { busy, openDialog, report, toast } from "../parts/dialog.js";
import { brokenView } from "../parts/effects.js";
import { failure, findings } from "../parts/findings.js";
import { pager } from "../parts/lists.js";
import { actionTag, describe, evidenceView, previewView } from "../parts/proposal.js";
import { loadButton } from "../parts/texts.js";
import { documents, sync } from "../store.js";

// A second press within this time was meant for the proposal before.
const SETTLE_MILLISECONDS = 350;
// The tests are run only for a proposal that stays open this long.
const LINGER_MILLISECONDS = 1000;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export default function () {
  let queue = { proposals: [], decisions: [], first: 0, total: 0, undoable: [] };
  let tab = "waiting";
  let current = "";
  let shown = "";
  let deciding = false;
  // While the open proposal is one that someone else has taken out of the queue: the ids that followed it.
  let overtaken = null;
  let breaks = false;
  const ticked = new Set();
  // The reviewer's edits by proposal.
  const edits = new Map();

  const [bar, list, foot, heading, evidence, outcome, keys] =
    [h(".bar"), h(".scroll"), h("footer.bar"), h(".heading"), h("div"), h("div"), h("footer.bar.keys")];
  const [news, tests, turning] = [h("div", { role: "alert" }), h("div", { id: "tests" }), h("footer.bar")];
  const proposal = () => queue.proposals.find((it) => it.id === current);
  const position = () => queue.proposals.findIndex((it) => it.id === current);
  const isWaiting = (id) => queue.proposals.some((each) => each.id === id);
  const answersOf = (ids, verdict) => ids.map((id) => ({ id, verdict, ...edits.get(id) }));
  const nextOf = (ids) => ids.find(isWaiting) ?? queue.proposals.at(current ? -1 : 0)?.id ?? "";

  const load = latest(() => ask("review/queue", { first: queue.first, open: current }), (answer) => {
    const wasOpen = Boolean(proposal());
    const following = overtaken ?? queue.proposals.slice(Math.max(position(), 0)).map((each) => each.id);
    queue = answer;
    for (const id of ticked) if (!isWaiting(id)) ticked.delete(id);
    if (proposal() || deciding || !(wasOpen || overtaken)) return turnTo(nextOf([current, ...following]));
    overtaken = following;
    const { verdict, who } = answer.open ?? {};
    refill(news, h(".notice.warning", t(verdict ? `review.overtaken.${verdict}` : "review.overtaken", who), " ",
      h("button.small", { onclick: move(1) }, h("kbd", "J"), t("review.next"))));
    drawList();
  }, (error) => fill(list, h(".padded", failure(error))));

  const test = latest(async () => {
    const id = current;
    await pause(LINGER_MILLISECONDS);
    return id === current && proposal() && ask("review/broken", { answers: answersOf([id], "accept") });
  }, (broken) => {
    breaks = broken?.length > 0;
    fill(tests, broken && proposal() && section(t("change.tests"), brokenView(broken)));
  }, () => fill(tests));

  const preview = latest(
    async () => proposal() && { id: current, ...(await ask("review/preview", { id: current, ...edits.get(current) })) },
    (answer) => {
      if (answer?.id !== current || !proposal()) return;
      drawHeading(answer.change);
      fill(outcome, previewView(answer));
    },
    (error) => fill(outcome, failure(error)));

  function turnTo(id) {
    [current, overtaken] = [id, null];
    fill(news);
    drawList();
    list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    const it = proposal();
    if (!it) {
      fill(heading, empty(t("review.none"), t("review.none.about"), documents() ? proposeButton("primary") : loadButton()));
      [evidence, outcome, tests].forEach((part) => fill(part));
    } else if (shown !== id) {
      breaks = false;
      fill(tests);
      drawHeading(it);
      fill(evidence, evidenceView(it));
      fill(outcome, previewView({ effect: it.effect }));
    }
    shown = id;
    preview().then(test);
  }

  function drawHeading(change) {
    const it = proposal();
    fill(heading, h("h3.headword", { lang: "ja" }, change.phrase || change.term, actionTag(change.action), edits.has(current) && h("span.tag", t("review.edited"))),
      h("p", describe(change)),
      h("p.muted", [t("review.confidence", it.confidence.toFixed(2)), t("review.frequency", it.frequency, it.documents), t(`review.helps.${it.helps}`)].join(" · ")));
  }

  const waitingRow = (it) => h("li.choosable", { "aria-current": it.id === current, onclick: (event) => event.target.type === "checkbox" || turnTo(it.id) },
    h("input", { type: "checkbox", checked: ticked.has(it.id), "aria-label": t("review.tickOne", it.term), onchange: () => tick(it.id) }),
    h("span.grow", h("button.link", { lang: "ja" }, it.phrase || it.term)), actionTag(it.action),
    h("meter", { value: it.confidence, "aria-label": t("review.confidence", it.confidence.toFixed(2)) }), h("small.muted.times", `×${it.frequency}`));

  const decidedRow = (it) => h("li", h(".grow", h("strong", { lang: "ja" }, it.change.phrase || it.change.term), " ",
    h(`span.tag.${it.verdict}`, t(`review.verdict.${it.verdict}`)),
    h("p.muted", `${it.who} · ${when(it.when)}`)),
  h("button.small", { onclick: once(() => act(() => undo([it.id]))) }, t("undo")));

  function drawList() {
    const { proposals, decisions } = queue;
    const all = proposals.length > 0 && ticked.size === proposals.length;
    const counted = (name, count) => [name, t(`review.${name}`), h("span.count", number(count))];
    refill(bar, tabs([counted("waiting", proposals.length), counted("decided", queue.total)], tab, (name) => {
      tab = name;
      drawList();
    }));
    refill(list, h("ul.rows.queue", tab === "waiting" ? proposals.map(waitingRow) : decisions.map(decidedRow)));
    turning.hidden = tab !== "decided" || queue.total <= queue.size;
    refill(turning, pager(queue, decisions.length, (first) => {
      [queue.first, list.scrollTop] = [first, 0];
      load();
    }));
    foot.hidden = tab !== "waiting" || !proposals.length;
    refill(foot, h("label.grow", h("input", { type: "checkbox", checked: all, onchange: () => tick(...proposals.map((it) => it.id).filter((id) => all || !ticked.has(id))) }),
      " ", ticked.size ? t("review.ticked", ticked.size) : t("review.tickAll")), h("button.quiet.small", { onclick: clear }, t("review.clear")));
    const button = (kind, key, words, disabled = !proposal()) => h(`button.${kind}`, { disabled, onclick: once(KEYS[key]) }, h("kbd", key.toUpperCase()), words);
    refill(keys,
      button("primary", "a", ticked.size ? t("review.acceptMany", ticked.size) : t("review.accept")),
      button("", "r", ticked.size ? t("review.rejectMany", ticked.size) : t("review.reject")),
      button("", "e", t("edit")), button("", "s", t("review.skip")), button("", "u", t("undo"), !queue.undoable.length),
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
    await pause(SETTLE_MILLISECONDS);
    deciding = false;
    keys.ariaBusy = "false";
    sync();
  }

  function tell({ made, refused, warnings }, words, caveat) {
    const termOf = (id) => (queue.proposals.find((proposal) => proposal.id === id) ?? queue.decisions.find((decision) => decision.proposal === id)?.change)?.term ?? id;
    const terms = made.slice(0, 5).map((it) => it.change.phrase || it.change.term).join("、") + (made.length > 5 ? "…" : "");
    const refusals = refused.map((it) => [h("p", t("review.refused", termOf(it.id), it.reason)), findings(it.diagnostics)]);
    if (made.length + refused.length) {
      toast([made.length > 0 && t(words, made.length, terms), refusals, findings(warnings), caveat], refused.length + warnings.length || caveat ? "warning" : "good");
    }
  }

  const send = (answers) => act(async () => tell(await ask("review/decide", { answers }), `review.done.${answers[0].verdict}`));

  /** Lists the proposals and, for accepting, the tests that would break. */
  function confirm(answers, label) {
    const chosen = new Set(answers.map((answer) => answer.id));
    const terms = queue.proposals.filter((each) => chosen.has(each.id)).map((each) => h("span.term", { lang: "ja" }, each.phrase || each.term));
    const outcomes = h("div", h("p.working.muted", t("working")));
    const accepting = answers[0].verdict === "accept";
    let seen = !accepting;
    const passing = accepting && ask("review/broken", { answers }).then((broken) => [brokenView(broken), !broken.length], (error) => [failure(error), false])
      .then(([view, pass]) => {
        fill(outcomes, view);
        seen = true;
        return pass;
      });
    const run = async () => (seen || (await passing)) && dialog.open && send(answers);
    const dialog = openDialog({ title: label, wide: accepting, body: [h("p", terms), accepting && section(t("change.tests"), outcomes)], actions: [{ label, run }] });
  }

  function decide(verdict) {
    if (deciding || !(ticked.size || proposal())) return;
    const answers = answersOf(ticked.size ? [...ticked] : [current], verdict);
    // An exclusion or a cue can change many answers, so it never goes in before the tests have run.
    const risky = verdict === "accept" && (breaks || ["exclude", "cue"].includes(proposal()?.action));
    if (ticked.size || risky) confirm(answers, t(`review.${verdict}Many`, answers.length));
    else send(answers);
  }

  async function undo(ids) {
    const result = await ask("review/undo", { ids });
    current = result.made.at(-1)?.proposal ?? current;
    await load();
    const lost = result.made.filter((decision) => !isWaiting(decision.proposal)).length;
    tell(result, "review.done.undo", lost > 0 && h("p", t("review.notBack", lost)));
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
      preview().then(test);
    };
    openDialog({ title: t("review.edit"), body: [field(t("term"), words), picker && picker.element], actions: [{ label: t("apply"), run }] });
  }

  function clear() {
    const run = () => act(() => ask("review/clear"));
    openDialog({ title: t("review.clear"), body: h("p", t("review.clear.ask")), actions: [{ label: t("review.clear"), kind: "danger", run }] });
  }

  function proposeButton(kind) {
    const run = async () => {
      toast(t("review.proposed", await ask("review/propose")));
      [current, shown, overtaken, tab, queue.proposals] = ["", "", null, "waiting", []];
      await load();
      sync();
    };
    const button = h(`button.${kind}`, { onclick: () => busy(button, run) }, t("review.propose"));
    return button;
  }

  const move = (by) => () => turnTo(overtaken ? nextOf(overtaken) : (queue.proposals[position() + by] ?? proposal())?.id ?? "");
  const KEYS = {
    a: () => decide("accept"), r: () => decide("reject"), x: () => proposal() && tick(current),
    e: () => proposal() && edit(), s: () => proposal() && act(skip), u: () => queue.undoable.length && act(() => undo(queue.undoable)),
    j: move(1), k: move(-1), arrowdown: move(1), arrowup: move(-1),
  };

  return {
    element: h(".page.review",
      card("", t("review.queue"), proposeButton(""), bar, list, foot, turning),
      card("proposal", t("review.proposal"), null, h(".scroll.padded", news, heading, h(".halves", evidence, h("div", outcome, tests))), keys)),
    refresh: load,
    key(event) {
      // With an IME switched on, a key may arrive with no letter of its own.
      const name = (event.key === "Process" ? event.code.replace("Key", "") : event.key).toLowerCase();
      const isForControl = event.target.matches(name.startsWith("arrow") ? "select, .proposal .scroll" : "select");
      if (event.ctrlKey || event.metaKey || event.altKey || isForControl || !Object.hasOwn(KEYS, name)) return;
      event.preventDefault();
      if (!event.repeat || !"arsu".includes(name)) KEYS[name]();
    },
  };
}
