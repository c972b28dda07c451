// Finding a deposit's words. Not a module: a page opened from a folder may load none.

/** No case, accents or ligatures, and one shape of apostrophe. */
function fold(text) {
  return text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[’‘ʼ]/g, "'")
    .replace(/œ/g, "oe")
    .replace(/æ/g, "ae")
    .replace(/\s+/g, " ")
    .trim();
}

const isUnder = (code, theme) => code === theme || code.startsWith(`${theme}.`);

window.Vocabulary = class {
  /** `inflections` has each word's forms between bars. Going through them is as quick as an index, and loads faster. */
  constructor(words, inflections) {
    this.entries = words.map((word, place) => ({
      word,
      key: fold(word.lemma),
      forms: fold(["", inflections[place], ...(word.headwords ?? []), ""].join("|")),
    }));
  }

  withLemma(lemma) {
    return this.entries.map(({ word }) => word).filter((word) => word.lemma === lemma);
  }

  expressionsWith(word) {
    const { key, forms } = this.entries.find((entry) => entry.word === word);
    const spellings = new Set([key, ...forms.split("|")].filter(Boolean));
    const holdsIt = (entry) => entry.key.includes(" ") && entry.key.split(/[ ']/).some((part) => spellings.has(part));
    return this.entries.filter((entry) => entry.word.level && holdsIt(entry)).map((entry) => entry.word);
  }

  /** Each match with the level to show: the word itself first, then its lemmas, then words that start with or hold it. */
  find({ q, level, theme, estimates }) {
    const query = fold(q).replaceAll("|", "");
    const ranks = [[], [], [], []];
    for (const entry of this.entries) {
      const { word } = entry;
      const rank = query ? rankOf(entry, query) : 0;
      if (rank < 0 || (theme && !word.themes?.some((code) => isUnder(code, theme)))) continue;
      const byBooks = levelIn(word, theme);
      if (!(byBooks || word.expert_level || theme || query || estimates)) continue;
      if (level && level !== (byBooks ?? word.expert_level ?? word.prediction?.level)) continue;
      ranks[rank].push({ word, byBooks });
    }
    return ranks.flat();
  }
};

function rankOf({ key, forms }, query) {
  if (key === query) return 0;
  if (forms.includes(`|${query}|`)) return 1;
  if (key.startsWith(query)) return 2;
  return key.includes(query) ? 3 : -1;
}

/** Within a theme, a word has the level of its sense there. */
function levelIn(word, theme) {
  if (!theme) return word.level;
  const senses = (word.senses ?? []).filter((sense) => sense.basis !== "implied" && isUnder(sense.section, theme));
  return senses.map((sense) => sense.level).sort()[0] ?? word.level;
}
