// Colouring one line of a rule file, a lexicon or a case file. This only paints: the server does the parsing.

import { h } from "../dom.js";

const word = (words) => String.raw`(?<![\p{L}\p{N}_-])(?:${words.replaceAll(" ", "|")})(?![\p{L}\p{N}_-])`;
const scanner = (parts) => new RegExp(Object.entries(parts).map(([name, source]) => `(?<${name}>${source})`).join("|"), "gu");

const HEADERS = "format list pattern match exclude concat modality concept core section layout phrase template fact";
const KEYWORDS = "answer aside bullet close cut define description divider item means near paragraph " +
  "absorb across after and any attach before begin continue counterexample drop end example except extends fails for form from " +
  "gives head heading ignore in join left link mention negated not pos right sets skip start stop strip tail take term to when " +
  "append as by equate gather keep misspelt omit outside overlook read recode refuse respell share unknown widen each like needs or set slot under unless with";
const VALUES = "positive negation suspicion general patient family other current past future";

const SCANNERS = {
  rules: scanner({
    comment: "#.*",
    string: String.raw`"(?:\\.|[^"\\])*"?|[“”＂](?:\\.|[^"“”＂\\])*["“”＂]?`,
    regex: String.raw`/(?:\\.|[^/\\])*/`,
    reference: String.raw`@[\p{L}\p{N}_-]+`,
    header: `^${word(HEADERS)}`,
    keyword: word(KEYWORDS),
    value: word(VALUES),
    wide: "\u3000",
  }),
  lexicons: scanner({
    comment: String.raw`(?<!\S)#.*`,
    string: String.raw`"(?:\\.|[^"\\])*"?`,
    keyword: String.raw`(?<![\w-])[\w-]+(?=:(?: |$))`,
    wide: "\u3000",
  }),
  cases: scanner({ comment: "^#.*", keyword: String.raw`^[^\t]+`, value: word(`${VALUES} none`) }),
};

export function highlight(line, kind) {
  const nodes = [];
  let done = 0;
  for (const found of line.matchAll(SCANNERS[kind])) {
    const name = Object.keys(found.groups).find((it) => found.groups[it] !== undefined);
    nodes.push(line.slice(done, found.index), h(`span.${name}`, found[0]));
    done = found.index + found[0].length;
  }
  return [nodes, line.slice(done)];
}
