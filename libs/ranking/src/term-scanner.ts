import { EMPTY_HASH, feature, hashWith, type Feature } from './feature';
import { splitTerms, termsOfWord } from './terms';

const PLACE_BITS = 16;
/** A word's hash, its number of terms, and the terms: one line of the processor's cache. */
const PLACE_SIZE = 16;
/** Code repeats its words, and stemming them is dear. Each place holds the last word that hashed to it. */
const cache = new Int32Array(PLACE_SIZE << PLACE_BITS);

const IS_WORD = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/\w/.test(String.fromCharCode(code))),
);

/** Adds what `splitTerms` finds in a text, as features, at a tenth of its cost. */
export function scanTerms(text: string, into: Feature[]): void {
  let start = 0;
  let hash = EMPTY_HASH;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    // Beyond ASCII, it is for `splitTerms` to tell letters from signs.
    if (code >= IS_WORD.length || IS_WORD[code] === 1) {
      hash = hashWith(hash, code);
      continue;
    }
    if (at > start && !addKnown(hash, into))
      addNew(text.slice(start, at), hash, into);
    start = at + 1;
    hash = EMPTY_HASH;
  }
}

const placeOf = (hash: number) => (hash >>> (32 - PLACE_BITS)) * PLACE_SIZE;

function addKnown(hash: number, into: Feature[]): boolean {
  const place = placeOf(hash);
  if (cache[place] !== hash) return false;
  const count = cache[place + 1] ?? 0;
  for (let at = 0; at < count; at++) into.push(cache[place + 2 + at] ?? 0);
  return true;
}

function addNew(word: string, hash: number, into: Feature[]): void {
  const terms = (
    /^\w{1,1000}$/.test(word) ? termsOfWord(word) : splitTerms(word)
  ).map(feature.term);
  for (const term of terms) into.push(term);
  if (terms.length <= PLACE_SIZE - 2)
    cache.set([hash, terms.length, ...terms], placeOf(hash));
}
