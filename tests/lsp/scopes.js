// Prints the scope of each coloured token of standard input. Run it in the extension's folder.
const fs = require("node:fs");
const fromExtension = require("node:module").createRequire(`${process.cwd()}/`);
const oniguruma = fromExtension("vscode-oniguruma");
const textmate = fromExtension("vscode-textmate");

async function main() {
  await oniguruma.loadWASM(fs.readFileSync(fromExtension.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => fromExtension("./syntaxes/medrules.tmLanguage.json"),
  });
  const grammar = await registry.loadGrammar("source.medrules");
  const tokens = fs.readFileSync(0, "utf8").split("\n").flatMap((line) =>
    grammar.tokenizeLine(line, textmate.INITIAL).tokens
      .filter((token) => token.scopes.length > 1)
      .map((token) => [line.slice(token.startIndex, token.endIndex), token.scopes.at(-1)]));
  console.log(JSON.stringify(tokens));
}

main();
