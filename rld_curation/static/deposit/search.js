// Finding a deposit's words. Not a module: a page opened from a folder may load none.

const MAX_PARTS = 6;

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

const isUnder = (code, theme) => `${code}.`.startsWith(`${theme}.`);
const partsOf = (text) => text.split(/[ '-]/).filter(Boolean);

window.Vocabulary = class {
  /** `inflections` has each word's forms between bars. Going through them is as quick as an index, and loads faster. */
  constructor(words, inflections) {
    this.entries = words.map((word, place) => ({
      word,
      key: fold(word.lemma),
      parts: partsOf(fold(word.lemma)),
      forms: fold(["", inflections[place], ...(word.headwords ?? []), ""].join("|")),
    }));
  }

  withLemma(lemma) {
    return this.entries.map(({ word }) => word).filter((word) => word.lemma === lemma);
  }

  expressionsWith(word) {
    const { key, forms } = this.entries.find((entry) => entry.word === word);
    const spellings = new Set([key, ...forms.split("|")].filter(Boolean));
    const holdsIt = (entry) => entry.key.includes(" ") && entry.parts.some((part) => spellings.has(part));
    return this.entries.filter((entry) => entry.word.level && holdsIt(entry)).map((entry) => entry.word);
  }

  /** For each word of a query, what it may be a form of. A short ending counts, where no dictionary has it. */
  lemmasIn(query) {
    return partsOf(query).map((part) => {
      const form = `|${part}|`;
      const lemmas = this.entries.filter((entry) => entry.forms.includes(form)).map((entry) => entry.key);
      return new Set([part, ...(part.length > 3 ? [part.slice(0, -1), part.slice(0, -2)] : []), ...lemmas]);
    });
  }

  /** Each match with the level to show: the word itself first, then its lemmas, then words that start with or hold it. */
  find({ q, level, theme, estimates }) {
    const query = fold(q).replaceAll("|", "");
    const parts = partsOf(query);
    const lemmas = parts.length > 1 && parts.length <= MAX_PARTS ? this.lemmasIn(query) : [];
    const ranks = [[], [], [], [], []];
    for (const entry of this.entries) {
      const { word } = entry;
      const rank = query ? rankOf(entry, query, lemmas) : 0;
      if (rank < 0 || (theme && !word.themes?.some((code) => isUnder(code, theme)))) continue;
      const byBooks = levelIn(word, theme);
      if (!(byBooks || word.expert_level || theme || query || estimates)) continue;
      if (level && level !== (byBooks ?? word.expert_level ?? word.prediction?.level)) continue;
      ranks[rank].push({ word, byBooks });
    }
    return ranks.flat();
  }
};

function rankOf({ key, parts, forms }, query, lemmas) {
  const isFormOf = (sets) => sets.length === parts.length && parts.every((part, place) => sets[place].has(part));
  if (key === query) return 0;
  if (forms.includes(`|${query}|`) || (lemmas.length && isFormOf(lemmas))) return 1;
  if (key.startsWith(query)) return 2;
  if (key.includes(query)) return 3;
  return lemmas.length && isFormOf(lemmas.slice(1)) ? 4 : -1; // After an article or a pronoun: le cheval, s'appeler.
}

/** Within a theme, a word has the level of its sense there. */
function levelIn(word, theme) {
  if (!theme) return word.level;
  const senses = (word.senses ?? []).filter((sense) => sense.basis !== "implied" && isUnder(sense.section, theme));
  return senses.map((sense) => sense.level).sort()[0] ?? word.level;
}
