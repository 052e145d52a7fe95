// Rebuilds the workbench's copy of CodeMirror, and its licences, from the versions in package-lock.json.
//
//     cd tools/codemirror && npm ci && npm run build

import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const TARGET = "../../medrules/web/static/vendor";

const { metafile } = await build({
  entryPoints: ["entry.js"],
  outfile: `${TARGET}/codemirror.js`,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  metafile: true,
  banner: { js: "// CodeMirror 6, built by tools/codemirror/build.mjs. Its licences are in codemirror-licences.txt." },
});

const folders = Object.keys(metafile.inputs).flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
const notices = [...new Set(folders)].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  return `${name} ${version}\n\n${readFileSync(`${folder}/LICENSE`, "utf8").trim()}\n`;
});
writeFileSync(`${TARGET}/codemirror-licences.txt`, notices.join(`\n${"-".repeat(80)}\n\n`));
