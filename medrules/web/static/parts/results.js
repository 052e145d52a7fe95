// Beside the editor: the findings of `check`, and the results of the file's examples.

import { empty, fill, h, refill, tabs } from "../dom.js";
import { t } from "../language.js";
import { failure, finding, placeLink, sign } from "./findings.js";
import { abridged } from "./lists.js";

const MARKS = { failed: "✕", known: "!", passed: "✓" };
const SHOWN = 200;

export function exampleRow({ at, status, text, expected, actual, problem }) {
  // A case has its answers apart from its text.
  const isCase = !at[0].endsWith(".rules");
  return h("li.finding", sign(status, MARKS[status]), h("div",
    h("code", { lang: "ja" }, isCase ? `${text}  ${expected}` : expected),
    problem && [actual && h("p", t("rules.gives"), " ", h("code", { lang: "ja" }, actual)), h("p.muted", problem)],
    h("p.places", placeLink(at))));
}

/** `fix` applies a finding's correction. */
export function createResults(fix) {
  const [bar, body] = [h(".bar"), h(".scroll.results", { "aria-live": "polite" })];
  const element = h("section.card.checks", bar, body);
  let tab = "findings";
  let last = null;

  function draw() {
    const { findings: found, examples } = last;
    const failed = examples.filter((it) => it.status === "failed").length;
    const passed = examples.filter((it) => it.status === "passed").length;
    const worst = ["error", "warning"].find((severity) => found.some((it) => it.severity === severity)) ?? "";
    const choose = (name) => {
      tab = name;
      draw();
    };
    refill(bar, tabs([
      ["findings", t("rules.findings"), h(`span.count.${worst}`, found.length)],
      ["examples", t("rules.examples"), h(failed ? "span.count.error" : "span.count", `${passed} / ${examples.length}`)],
    ], tab, choose));
    const ordered = Object.keys(MARKS).flatMap((status) => examples.filter((it) => it.status === status));
    if (tab === "examples") fill(body, examples.length ? abridged("ul.rows", ordered, exampleRow, SHOWN) : empty(t("rules.noExamples"), t("rules.noExamples.about")));
    else fill(body,
      failed > 0 && h(".notice.error", t("rules.failing", failed), " ", h("button.small", { onclick: () => choose("examples") }, t("rules.showExamples"))),
      found.length ? abridged("ul.rows", found, (each) => finding(each, fix), SHOWN) : !failed && h(".notice.good", "✓ ", t("rules.clean")));
  }

  return {
    element,
    /** What is shown no longer matches the text. */
    outdate: () => (element.ariaBusy = true),
    show(results) {
      last = results;
      element.ariaBusy = false;
      draw();
    },
    clear: () => [bar, body].forEach((it) => fill(it)),
    wait() {
      fill(bar);
      fill(body, h("p.working.muted.padded", t("working")));
    },
    fail(error) {
      element.ariaBusy = false;
      fill(bar);
      fill(body, failure(error));
    },
  };
}
