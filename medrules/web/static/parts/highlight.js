// Colouring a rule file, a lexicon or a case file. This only paints: the server does the parsing.

import { Decoration, MatchDecorator, ViewPlugin } from "../vendor/codemirror.js";

const word = (words) => String.raw`(?<![\p{L}\p{N}_-])(?:${words.join("|") || "(?!)"})(?![\p{L}\p{N}_-])`;

/** For each kind of file, the regex of each class of token. The first that matches wins. */
const tokens = ({ headers = [], keywords = [], values = [] }) => ({
  rules: {
    comment: "#.*",
    string: String.raw`"(?:\\.|[^"\\])*"?|[“”＂](?:\\.|[^"“”＂\\])*["“”＂]?`,
    regex: String.raw`/(?:\\.|[^/\\])*/`,
    reference: String.raw`@[\p{L}\p{N}_-]+`,
    header: `^${word(headers)}`,
    keyword: word(keywords),
    value: word(values),
    wide: "\u3000",
  },
  lexicons: {
    comment: String.raw`(?<!\S)#.*`,
    string: String.raw`"(?:\\.|[^"\\])*"?`,
    keyword: String.raw`(?<![\w-])[\w-]+(?=:(?: |$))`,
    wide: "\u3000",
  },
  cases: { comment: "^#.*", keyword: String.raw`^[^\t]+`, value: word(values) },
});

/** `words` are the grammar's, as the server lists them. */
export function highlighting(kind, words) {
  const classes = Object.entries(tokens(words)[kind]);
  const marks = classes.map(([name]) => Decoration.mark({ class: name }));
  const painter = new MatchDecorator({
    regexp: new RegExp(classes.map(([, source]) => `(${source})`).join("|"), "gu"),
    decoration: (found) => marks[found.slice(1).findIndex((group) => group !== undefined)],
  });
  const plugin = (view) => ({
    painted: painter.createDeco(view),
    update(update) {
      this.painted = painter.updateDeco(update, this.painted);
    },
  });
  return ViewPlugin.define(plugin, { decorations: ({ painted }) => painted });
}
