// Exporting the lexicons as a download.

import { download } from "../api.js";
import { field, h, select } from "../dom.js";
import { named, t } from "../language.js";
import { store } from "../store.js";
import { openDialog, toast } from "./dialog.js";

const FIRST = ["xlsx", "csv"];
const SUFFIXES = {
  xlsx: "xlsx", json: "json", fhir: "json", medspacy: "json", spacy: "jsonl", skos: "ttl",
  ime: "txt", "ime-google": "txt", "solr-synonyms": "txt",
};

async function exportAs(kind, selection) {
  const { concepts, terms, remarks } = await download("lexicon/export", { kind, selection }, `medrules-${kind}.${SUFFIXES[kind] ?? "csv"}`);
  toast([t("export.done", concepts, terms), remarks.map((it) => h("p.muted", it))], remarks.length ? "note" : "good");
}

export function openExport({ exports, lexicons }) {
  const kind = select([...new Set([...FIRST, ...exports])].map((it) => [it, named("export.kind", it)]), { name: "kind" });
  const label = select([["", t("export.profile")], ...store.state.labels.map((it) => [it, named("label", it)])]);
  const lexicon = select([["", t("all")], ...lexicons.map((it) => it.path)]);
  const code = h("input", { placeholder: "I20-I25" });
  const listed = (control) => (control.value.trim() ? [control.value.trim()] : []);
  const run = () => exportAs(kind.value, { labels: listed(label), lexicons: listed(lexicon), codes: listed(code) });
  openDialog({
    title: t("export"),
    body: [field(t("export.as"), kind), field(t("page.lexicon"), lexicon), h(".columns", field(t("label"), label), field(t("export.codes"), code))],
    actions: [{ label: t("export.download"), run }],
  });
}
