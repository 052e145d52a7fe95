// One reader's work on a sample. A cursor runs over the note, and the keys act on what it covers.
// What is shown is always what the server has saved.

import { ask } from "../api.js";
import { card, fill, h, refill } from "../dom.js";
import { language, named, t } from "../language.js";
import { askCode } from "./code-form.js";
import { cursorIn } from "./cursor.js";
import { openDialog, report, toast } from "./dialog.js";
import { MODALITIES, badge, marked, selectedSpan } from "./marks.js";

const overlaps = (one, other) => one.start < other.end && other.start < one.end;
const HELP = [["J K", "marks"], ["← → ↑ ↓", "cursor"], ["Shift ← →", "end"], [", .", "start"]];

/** `reader` is `{sample, who, blind}`. */
export function labelling(reader, leave) {
  let note = null;
  let cursor = null;
  let sought = "";
  let queue = Promise.resolve();
  let failures = 0;
  const earlier = [];

  const text = h(".scroll.padded.marked", { id: "labelled", lang: "ja", role: "region", "aria-label": t("labelling.note"), onmouseup: point });
  const [title, state, turning, list, keys] = [h("span"), h("span.muted", { id: "saved" }), h(".bar"), h("ul.rows.queue"), h("footer.bar.keys")];
  const under = h("span.grow", { role: "status" });
  const help = h("dl.facts", HELP.map(([key, name]) => [h("dt", key.split(" ").map((each) => h("kbd", each))), h("dd", t(`labelling.help.${name}`))]));

  const covered = () => note.spans.filter((span) => overlaps(span, cursor));
  /** A cursor of one character stands for the whole mark that it is in. */
  const target = () => (cursor.end - cursor.start === 1 && !cursor.sized && covered()[0]) || cursor;
  const isDone = () => note.done.includes(note.unit);

  /** Keys act in the order pressed. Those that were waiting behind a failure or a dialog are dropped. */
  function act(action) {
    const failuresBefore = failures;
    queue = queue.then(async () => {
      if (failures > failuresBefore || document.querySelector("dialog[open]")) return;
      await action();
      draw();
    }).catch(async (error) => {
      failures += 1;
      report(error);
      await open(note?.unit).then(draw, () => {});
    });
    return queue;
  }

  async function open(unit = 0) {
    note = await ask("label/note", { ...reader, unit });
    cursor = cursorIn(note.text, note.spans[0]);
    text.scrollTop = 0;
  }

  async function save(spans, done) {
    note = await ask("label/save", { ...reader, unit: note.unit, steps: note.steps, spans, done });
  }

  async function change(spans, done = isDone()) {
    const before = { unit: note.unit, spans: note.spans, done: isDone() };
    await save(spans, done);
    earlier.push(before);
  }

  /** Marks what the cursor covers, in place of any mark there, whose modality and code it takes. */
  async function mark(values) {
    const span = cursor.trimmed(target());
    if (!span) return;
    const { modality, code } = covered()[0] ?? { modality: "positive", code: "" };
    await change([...note.spans.filter((each) => !overlaps(each, span)), { modality, code, ...span, ...values }]);
    cursor.cover(span);
  }

  const remove = () => covered().length && change(note.spans.filter((span) => !overlaps(span, cursor)));

  async function confirm() {
    if (!isDone()) await change(note.spans, true);
    const waiting = Array.from({ length: note.notes }, (_, at) => at + 1).filter((unit) => !note.done.includes(unit));
    if (waiting.length) return open(waiting.find((unit) => unit > note.unit) ?? waiting[0]);
    toast(t("labelling.finished"));
  }

  async function undo() {
    const before = earlier.at(-1);
    if (!before) return;
    if (before.unit !== note.unit) await open(before.unit);
    await save(before.spans, before.done);
    earlier.pop();
  }

  function find() {
    const words = h("input", { name: "words", lang: "ja", value: sought });
    const run = () => {
      sought = words.value.trim();
      if (!cursor.find(sought)) throw new Error(t("labelling.notFound"));
      draw();
    };
    openDialog({ title: t("labelling.key.f"), body: h("label.field", h("span", t("labelling.words")), words), actions: [{ label: t("labelling.key.f"), run }] });
    words.select();
  }

  function point(event) {
    const start = Number(event.target.closest("mark")?.dataset.start);
    const span = selectedSpan(text) ?? note?.spans.find((each) => each.start === start);
    if (span) act(() => cursor.cover(span));
  }

  const turn = (by) => () => note.unit + by >= 1 && note.unit + by <= note.notes && open(note.unit + by);
  const KEYS = {
    enter: confirm, a: () => mark({}), x: remove, delete: remove, u: undo, f: find, n: turn(1), p: turn(-1),
    c: () => askCode(cursor.words(target()), covered()[0]?.code ?? "", (code) => mark({ code }).then(draw), note.blind),
    j: () => cursor.cover(note.spans.find((span) => span.start > cursor.start)),
    k: () => cursor.cover(note.spans.findLast((span) => span.start < cursor.start)),
    arrowright: () => cursor.move(1), arrowleft: () => cursor.move(-1), arrowdown: () => cursor.jump(1), arrowup: () => cursor.jump(-1),
    "shift arrowright": () => cursor.resize(0, 1), "shift arrowleft": () => cursor.resize(0, -1),
    ",": () => cursor.resize(-1, 0), ".": () => cursor.resize(1, 0),
    ...Object.fromEntries(MODALITIES.map((modality, at) => [at + 1, () => mark({ modality })])),
  };

  /** The focus goes back to the note, where Enter confirms it and does not press the button again. */
  function click(action) {
    text.focus({ preventScroll: true });
    act(action);
  }

  const button = (kind, key, words = t(`labelling.key.${key}`), disabled = false) =>
    h(`button.${kind}`, { disabled, onclick: () => click(KEYS[key]) }, h("kbd", key[0].toUpperCase() + key.slice(1)), words);

  function draw() {
    const [current] = covered();
    fill(title, t("labelling.position", note.unit, note.notes), " ", note.type && h("span.tag", note.type),
      isDone() && h("span.tag.accept", t("labelling.confirmed")), note.blind && h("span.tag.warning", t("labelling.blind")));
    fill(state, note.saved && t("labelling.saved", reader.who, new Date(note.saved).toLocaleTimeString(language)));
    fill(text, marked(note.text, note.spans.map((span) => ({ ...span, label: "disease" })), { stress: { cursor: [cursor] } }));
    text.querySelector(".cursor")?.scrollIntoView({ block: "nearest" });
    fill(under, h("strong", { lang: "ja" }, cursor.words(target())), " ", current ? badge(current.modality) : h("span.muted", t("labelling.unmarked")));
    refill(turning, under, button("small", "p", undefined, note.unit === 1), button("small", "n", undefined, note.unit === note.notes));
    refill(list, note.spans.map((span) => h("li.choosable", { "aria-current": span === current, onclick: () => click(() => cursor.cover(span)) },
      h("span.grow", h("button.link", { lang: "ja" }, cursor.words(span))), span.code && h("span.chip", span.code), badge(span.modality))));
    list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    refill(keys, button("primary", "enter"), MODALITIES.map((modality, at) => button("", String(at + 1), named("modality", modality))),
      button("", "a"), button("", "x", undefined, !current), button("", "c"), button("", "f"), button("", "u", undefined, !earlier.length));
    progress.textContent = t("labelling.progress", note.done.length, note.notes);
  }

  const progress = h("span.muted", { id: "progress" });
  fill(title, t("labelling.note"));
  queue = open().then(draw).then(() => text.focus({ preventScroll: true }), report);

  return {
    cards: [
      card("", title, state, text, turning, keys),
      card("", t("labelling.marks"), [progress, h("button.small", { id: "leave", onclick: () => queue.then(leave) }, t("labelling.leave"))],
        h(".scroll", list), h("footer.padded", help)),
    ],
    key(event) {
      // With an IME switched on, a key may arrive with no letter of its own.
      const letter = event.key === "Process" ? event.code.replace(/^(Key|Digit)/, "").replace("Comma", ",").replace("Period", ".") : event.key;
      const name = (event.shiftKey && letter.startsWith("Arrow") ? `shift ${letter}` : letter).toLowerCase();
      // The Enter that has just closed a dialog arrives here too.
      const isForControl = event.defaultPrevented || event.target.matches(name === "enter" ? "button, a, select" : "select");
      if (!note || event.ctrlKey || event.metaKey || event.altKey || isForControl || !Object.hasOwn(KEYS, name)) return;
      event.preventDefault();
      // A key that is held down must not confirm notes that no one has read.
      if (!event.repeat || /arrow|^[jk,.]$/.test(name)) act(KEYS[name]);
    },
  };
}
