import { stemmer } from 'stemmer';
import { foldSpelling, termsOfScript } from './scripts';
import { STOP_WORDS } from './stop-words';

/** Longer runs are digests and encoded data, not names. */
const MAX_WORD_LENGTH = 80;

/** The segmenter slows down on a long text, so a run without spaces is taken in pieces. */
const WORD = /[\p{L}\p{M}\p{N}_]{1,1000}/gu;

/** `parseHTTPUrl2` is parse, HTTP, Url, 2. */
const PART =
  /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}[\p{Ll}\p{M}]*|\p{N}+/gu;

const NOT_ASCII = /\P{ASCII}/u;
const NOT_LATIN = /[^\p{sc=Latin}\p{N}]/u;
/** In a script without spaces, a name from the code touches the words around it. */
const CASED_OR_NOT = /[\p{Lo}\p{Lm}][\p{Lo}\p{Lm}\p{M}]*|[^\p{Lo}\p{Lm}]+/gu;

/** Words and whole identifiers, as written. */
export const splitWords = (text: string): string[] => text.match(WORD) ?? [];

/** One spelling for `maxRetries`, `max_retries` and `MAX_RETRIES`. */
export const foldName = (name: string): string =>
  name.toLowerCase().replaceAll('_', '');

export const termsOfWord = (word: string): string[] =>
  NOT_ASCII.test(word)
    ? (foldSpelling(word).match(CASED_OR_NOT) ?? []).flatMap((run) =>
        /^[\p{Lo}\p{Lm}]/u.test(run) ? termsOfScript(run) : termsOfName(run),
      )
    : termsOfName(word);

/** The stems of a word's parts, and then the whole of it if it has several. */
function termsOfName(word: string): string[] {
  if (word.length > MAX_WORD_LENGTH) return [];
  const parts = word.match(PART) ?? [];
  const terms: string[] = [];
  for (const part of parts) terms.push(...termsOfPart(part));
  if (parts.length > 1) terms.push(stemmer(foldName(word)));
  return terms;
}

const MAX_CACHED_PARTS = 100_000;
/** New names are made of old parts. */
const cachedParts = new Map<string, string[]>();

function termsOfPart(written: string): string[] {
  const known = cachedParts.get(written);
  if (known) return known;
  if (cachedParts.size >= MAX_CACHED_PARTS) cachedParts.clear();
  // V8 keeps the whole of a text alive for as long as any slice of it lives.
  const own = structuredClone(written);
  const terms = stemsOf(own.toLowerCase());
  cachedParts.set(own, terms);
  return terms;
}

function stemsOf(part: string): string[] {
  if (/^[a-z0-9]$/.test(part) || STOP_WORDS.has(part)) return [];
  return NOT_LATIN.test(part) ? termsOfScript(part) : [stemmer(part)];
}

/** What a text is about, in order and with repeats: identifiers split, stemmed, without stop words. */
export const splitTerms = (text: string): string[] =>
  splitWords(text).flatMap(termsOfWord);
