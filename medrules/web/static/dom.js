// Building elements. Strings only ever become text nodes, so markup in a note or a rule stays text.

/** `h("button.primary", {onclick}, "Save")`. Children may nest in arrays; null, false and "" are left out. */
export function h(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  // A browser may send what it spell-checks to its maker, and keeps what it autocompletes.
  if (tag === "input" || tag === "textarea") Object.assign(element, { spellcheck: false, autocomplete: "off" });
  // What scrolls must do so by keyboard too.
  if (classes.includes("scroll")) element.tabIndex = 0;
  if (tag === "button") element.type = "button";
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  fill(element, rest);
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-")) element.setAttribute(key, value);
    else if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else element[key] = value;
  }
  return element;
}

export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

/** Safari ends the composition before the key that ends it arrives, and marks that key with code 229. */
export const composing = (event) => event.isComposing || event.keyCode === 229;

/** Calls `action` when the text of `field` has changed, but not for what an IME has yet to settle. */
export function onSettled(field, action) {
  field.addEventListener("input", (event) => event.isComposing || action());
  field.addEventListener("compositionend", () => action());
  return field;
}

/** A click handler for which a double click is one click, whatever has come under the pointer meanwhile. */
export const once = (action) => (event) => {
  if (event.detail < 2) action();
};

export function onEnter(element, action) {
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.tagName !== "INPUT" || composing(event)) return;
    event.preventDefault();
    action();
  });
  return element;
}

export const field = (label, control, hint) => h("label.field", h("span", label), control, hint && h("small", hint));

/** `options` are values, or pairs of a value and its words. */
export function select(options, properties = {}) {
  const pairs = options.map((it) => (Array.isArray(it) ? it : [it, it]));
  return h("select", properties, pairs.map(([value, words]) => h("option", { value }, words)));
}

export const card = (name, title, tools, ...body) =>
  h(`section.card.${name}`, h("header", h("h2", title), h(".tools", tools)), body);

export const section = (title, ...body) => h("section.part", h("h3", title), body);

export const empty = (title, ...more) => h(".empty", h("strong", title), more.map((it) => it && h("p", it)));

export const table = (name, heads, rows) =>
  h(`table.${name}`, h("thead", h("tr", heads.map((it) => h("th", { scope: "col" }, it)))), h("tbody", rows));

export const facts = (pairs) =>
  h("dl.facts", pairs.filter(([, value]) => value && value.length !== 0).map(([name, value]) => [h("dt", name), h("dd", value)]));

/** A row of buttons of which one is pressed. */
export function tabs(options, current, choose) {
  const button = ([value, ...words]) =>
    h("button", { "aria-pressed": value === current, "data-tab": value, onclick: () => choose(value) }, words);
  return h(".tabs", options.map(button));
}

/** Redraws `element` and leaves the keyboard's focus on the control that takes the old one's place. */
export function refill(element, ...children) {
  const controls = () => [...element.querySelectorAll("button, a, input, select, [role=button]")];
  const place = controls().indexOf(document.activeElement);
  fill(element, children);
  if (place >= 0) (controls()[place] ?? controls().at(-1) ?? element).focus({ preventScroll: true });
}
