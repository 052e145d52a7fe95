"use strict";
const articles = [...document.querySelectorAll("article")];
const buttons = [...document.querySelectorAll("button[aria-pressed]")];
const [search, clear, count] = ["search", "clear", "status"].map((id) => document.getElementById(id));
const fold = (text) => text.normalize("NFKC").toLowerCase();
let chosen = {};

function refresh() {
  const wanted = Object.entries(chosen).map(([name, value]) => `[data-${name}="${value}"]`).join("");
  const words = fold(search.value.trim());
  for (const mark of document.querySelectorAll("mark.chosen")) mark.classList.remove("chosen");
  let shown = 0;
  for (const article of articles) {
    const marks = wanted ? article.querySelectorAll(`mark${wanted}`) : [];
    for (const mark of marks) mark.classList.add("chosen");
    article.hidden = Boolean((wanted && !marks.length) || (words && !fold(article.textContent).includes(words)));
    shown += !article.hidden;
  }
  for (const button of buttons) {
    const [name, value] = Object.entries(button.dataset)[0];
    button.setAttribute("aria-pressed", chosen[name] === value);
  }
  clear.hidden = !wanted && !words;
  count.textContent = clear.hidden ? "" : `${shown} of ${articles.length}`;
}

for (const button of buttons) {
  button.addEventListener("click", () => {
    const [name, value] = Object.entries(button.dataset)[0];
    if (chosen[name] === value) delete chosen[name];
    else chosen[name] = value;
    refresh();
  });
}
search.addEventListener("input", refresh);
clear.addEventListener("click", () => {
  chosen = {};
  search.value = "";
  refresh();
});
