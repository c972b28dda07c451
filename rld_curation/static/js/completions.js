// Completions from the lexicon and the books' own words, matched in the browser so that no key waits for the server.

import { json } from "./dom.js";

const SHOWN = 5;
// A word that a book already has is likelier than its frequency says, since the books repeat one another.
const IN_BOOKS = 10;
const ARTICLE = /^(\p{L}{1,3}[ '’])(\p{L}.*)/u;

const fold = (text) =>
  text.toLowerCase().replace(/œ/g, "oe").replace(/æ/g, "ae").replace(/’/g, "'").normalize("NFD").replace(/\p{M}/gu, "");

/** By first letter: Map of "tag word" to {word, folded, tag, weight}. */
const index = new Map();

function entry(word, tag) {
  const folded = fold(word);
  if (!index.has(folded[0])) index.set(folded[0], new Map());
  const words = index.get(folded[0]);
  const key = `${tag} ${word}`;
  if (!words.has(key)) words.set(key, { word, folded, tag, weight: 0, inBooks: false });
  return words.get(key);
}

export function learn(word, tag) {
  entry(word, tag).inBooks = true;
}

export async function load(lexiconUrl, booksUrl) {
  const [lexicon, books] = await Promise.all([json(fetch(lexiconUrl)), json(fetch(booksUrl))]);
  if (!lexicon.error) {
    for (const [tag, words] of Object.entries(lexicon)) for (const word in words) entry(word, tag).weight = words[word];
  }
  if (!books.error) for (const [tag, words] of Object.entries(books)) for (const word of words) learn(word, tag);
}

/** The likeliest words that start with this text, of this tag if there is one, less those that the section has. */
export function complete(text, tag, inSection) {
  const prefix = fold(text);
  const isCapital = text[0] !== text[0].toLowerCase();
  const cased = (word) => (isCapital ? word[0].toUpperCase() + word.slice(1) : word); // Capitals stay as typed.
  // A word typed in full comes first, so that Tab never turns "chat" into "château".
  const score = (each) => (cased(each.word) === text ? Number.MAX_VALUE : each.weight + (each.inBooks ? IN_BOOKS : 0));
  const found = [...(index.get(prefix[0])?.values() ?? [])]
    .filter((each) => each.folded.startsWith(prefix) && (!tag || each.tag === tag))
    .filter((each) => isCapital || each.word[0] === each.word[0].toLowerCase())
    .filter((each) => each.word === text || !inSection.has(`${each.tag} ${each.word}`))
    .sort((a, b) => score(b) - score(a));
  const words = [...new Set(found.slice(0, 4 * SHOWN).map((each) => cased(each.word)))].slice(0, SHOWN);
  const [, article, rest] = text.match(ARTICLE) ?? [];
  return words.length || !rest ? words : complete(rest, tag, inSection).map((word) => article + word);
}
