// Finds the sections that contain every word of the query. Japanese has no spaces between words, so this
// looks for substrings, where an index of words would miss 褥瘡 in 褥瘡ラウンド.
const MOST_RESULTS = 30;
const query = document.querySelector("#query");
const results = document.querySelector("#results");

const fold = (text) => text.normalize("NFKC").toLowerCase();
const pageOf = (entry) => entry.location.split("#")[0];
const inOurLanguage = (entry) => pageOf(entry).endsWith(".ja.html") === (document.documentElement.lang === "ja");

const pageTitles = new Map(searchIndex.docs.map((entry) => [entry.location, entry.title]));
const sections = searchIndex.docs
  .filter((entry) => entry.location.includes("#"))
  .map((entry) => ({ ...entry, foldedTitle: fold(entry.title), foldedText: fold(entry.text) }));

function score(section, words) {
  const scores = words.map(
    (word) => 10 * section.foldedTitle.includes(word) + Math.min(5, section.foldedText.split(word).length - 1),
  );
  return scores.includes(0) ? 0 : scores.reduce((sum, each) => sum + each);
}

function describe(section, word) {
  const link = document.createElement("a");
  link.href = `${document.body.dataset.root}/${section.location}`;
  link.textContent = [...new Set([pageTitles.get(pageOf(section)), section.title])].join(" › ");
  const start = Math.max(0, section.foldedText.indexOf(word) - 50);
  const result = document.createElement("p");
  result.append(link, document.createElement("br"), `${start ? "…" : ""}${section.text.slice(start, start + 160)}…`);
  return result;
}

function show() {
  const words = fold(query.value).split(/\s+/).filter(Boolean);
  results.hidden = words.length === 0;
  if (results.hidden) return;
  const found = sections
    .map((section) => ({ section, points: score(section, words) }))
    .filter(({ points }) => points > 0)
    .sort((a, b) => inOurLanguage(b.section) - inOurLanguage(a.section) || b.points - a.points)
    .slice(0, MOST_RESULTS)
    .map(({ section }) => describe(section, words[0]));
  results.replaceChildren(...(found.length ? found : [results.dataset.none]));
  window.scrollTo(0, 0);
}

query.addEventListener("input", show);
// A result may lead to this very page, which is hidden while the results show.
results.addEventListener("click", (event) => {
  if (event.target.closest("a")) results.hidden = true;
});
