// Starts `medrules lsp`. The server passes over the YAML and TSV files that no project reads.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const settings = workspace.getConfiguration("medrules");
  const server = { command: settings.get("command"), args: ["lsp", "--profile", settings.get("profile")] };
  const documentSelector = [
    { scheme: "file", language: "medrules" },
    { scheme: "file", pattern: "**/*.{yaml,yml,tsv}" },
    { scheme: "file", pattern: "**/medrules.toml" },
  ];
  client = new LanguageClient("medrules", server, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
