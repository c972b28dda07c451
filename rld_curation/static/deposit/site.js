// A deposit's website: the list and a word's page. What is shown is in the address, so that it can be cited.

const PAGE_SIZE = 60;
const byId = (id) => document.getElementById(id);

const wanted = [new URLSearchParams(location.search).get("lang"), ...navigator.languages, "en"];
const language = wanted.map((each) => each?.slice(0, 2)).find((each) => byId(`page-${each}`));
document.documentElement.lang = language;
document.body.append(byId(`page-${language}`).content.cloneNode(true));

const { words, themes, frequencyLevels, openLevel } = window.deposit;
const vocabulary = new window.Vocabulary(words, window.inflections);
const labels = JSON.parse(byId("labels").textContent);
const numbers = new Intl.NumberFormat(language);
const filters = byId("filters");
const siteTitle = document.title;
const ofWords = { lang: document.body.dataset.language };

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const address = (parameters) => `#${new URLSearchParams(parameters)}`;
const hint = (text) => text && element("small", {}, text);
const badge = (level, kind = "") => level && element("span", { className: `level ${level} ${kind}` }, level);
const estimated = (level) => (level === openLevel ? `${level}+` : level);

function estimate(level) {
  return level && Object.assign(badge(level, "estimate"), { textContent: estimated(level) });
}

function themeName(code) {
  const theme = themes.find((each) => each.code === code);
  if (!theme) return code;
  const examples = `${theme.examples.join(", ")}…`;
  if (code.startsWith("§")) return examples; // It stands for a name that is not public.
  return `${code} ${theme.title || `(${examples})`}`;
}

function listed({ word, byBooks }) {
  const level = badge(byBooks) ?? badge(word.expert_level, "expert") ?? estimate(word.prediction?.level);
  const lemma = element("span", ofWords, word.lemma);
  return element("li", {}, element("a", { href: address({ word: word.lemma }) }, level, lemma, hint(labels[word.tag])));
}

let found = [];
let listPlace = { hash: "#", top: 0 };

function showMore() {
  const shown = byId("results").children.length;
  byId("results").append(...found.slice(shown, shown + PAGE_SIZE).map(listed));
  byId("more").hidden = shown + PAGE_SIZE >= found.length;
}

function search() {
  found = vocabulary.find(Object.fromEntries(new FormData(filters)));
  byId("count").textContent = numbers.format(found.length);
  byId("nothing").hidden = found.length > 0;
  byId("results").replaceChildren();
  showMore();
}

/** Not at every key: Safari limits how often a page may do this. */
function rememberList() {
  listPlace = { hash: address([...new FormData(filters)].filter(([, value]) => value)), top: scrollY };
  history.replaceState(null, "", listPlace.hash);
}

function showList(parameters, hash) {
  if (hash === listPlace.hash && found.length) return scrollTo(0, listPlace.top);
  for (const name of ["q", "level", "theme"]) filters.elements[name].value = parameters.get(name) ?? "";
  filters.elements.estimates.checked = parameters.has("estimates");
  listPlace = { hash, top: 0 };
  search();
}

function sense({ section, level, basis, contexts }) {
  const isTheme = themes.some((theme) => theme.code === section);
  const theme = element("a", isTheme ? { href: address({ theme: section }) } : {}, themeName(section));
  const examples = contexts && element("i", ofWords, contexts);
  return element("li", {}, badge(level), theme, hint(basis !== "word" && labels[basis]), examples);
}

function frequency(value, place, all) {
  const level = frequencyLevels[place];
  const bar = element("meter", { className: level, max: Math.max(...all) || 1, value, ariaHidden: "true" });
  return element("li", {}, level, bar, element("span", {}, numbers.format(value)));
}

function prediction({ level, low, high }, slot) {
  return [estimate(level), hint(low !== high && `${slot.dataset.range} ${low}–${estimated(high)}`)];
}

function card(word) {
  const made = byId("card").content.cloneNode(true);
  const slot = (name) => made.querySelector(`[data-slot="${name}"]`);
  const parts = {
    tag: [labels[word.tag]],
    level: [badge(word.level)],
    expert: [badge(word.expert_level, "expert")],
    prediction: prediction(word.prediction ?? {}, slot("prediction")),
    senses: (word.senses ?? word.themes?.map((section) => ({ section })) ?? []).map(sense),
    frequencies: (word.frequencies ?? []).map(frequency),
    headwords: [word.headwords?.join(", ")],
    expressions: vocabulary.expressionsWith(word).map((each) => listed({ word: each, byBooks: each.level })),
  };
  for (const [name, children] of Object.entries(parts)) {
    if (children.some(Boolean)) slot(name).replaceChildren(...children.filter(Boolean));
    else slot(name).closest("[data-part]")?.remove();
  }
  return made;
}

function showWord(homographs) {
  Object.assign(byId("lemma"), ofWords, { textContent: homographs[0].lemma }).focus();
  const booksFirst = homographs.toSorted((one, other) => !one.level - !other.level);
  byId("cards").replaceChildren(...booksFirst.map(card));
  byId("back").href = listPlace.hash;
  scrollTo(0, 0);
}

function showAddress() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const homographs = vocabulary.withLemma(parameters.get("word"));
  byId("list").hidden = homographs.length > 0;
  byId("word").hidden = !homographs.length;
  document.title = homographs.length ? `${homographs[0].lemma} · ${siteTitle}` : siteTitle;
  if (homographs.length) return showWord(homographs);
  if (parameters.has("word")) parameters.set("q", parameters.get("word"));
  showList(parameters, location.hash || "#");
}

filters.elements.theme.append(...themes.map(({ code }) => new Option(themeName(code), code)));
filters.addEventListener("input", search);
filters.addEventListener("change", rememberList);
filters.addEventListener("submit", (event) => event.preventDefault());
byId("results").addEventListener("click", rememberList);
byId("more").addEventListener("click", showMore);
for (const link of document.querySelectorAll("[data-keeps-place]"))
  link.addEventListener("click", () => Object.assign(link, { hash: location.hash }));
addEventListener("hashchange", showAddress);
showAddress();
