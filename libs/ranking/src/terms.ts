import { stemmer } from 'stemmer';
import { STOP_WORDS } from './stop-words';

/** Longer runs are digests and encoded data, not names. */
const MAX_WORD_LENGTH = 80;

const WORD = /[\p{L}\p{M}\p{N}_]+/gu;

/** `parseHTTPUrl2` is parse, HTTP, Url, 2. Scripts without spaces go by the character. */
const PART =
  /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\p{N}+|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{Lo}\p{Lm}\p{M}]+/gu;

/** Words and whole identifiers, as written. */
export const splitWords = (text: string): string[] => text.match(WORD) ?? [];

/** One spelling for `maxRetries`, `max_retries` and `MAX_RETRIES`. */
export const foldName = (name: string): string =>
  name.toLowerCase().replaceAll('_', '');

/** The stems of a word's parts, and then the whole of it if it has several. */
export function termsOfWord(word: string): string[] {
  if (word.length > MAX_WORD_LENGTH) return [];
  const parts = (word.match(PART) ?? []).map((part) => part.toLowerCase());
  const stems = parts
    .filter((part) => !/^[a-z0-9]$/.test(part) && !STOP_WORDS.has(part))
    .map((part) => stemmer(part));
  return parts.length > 1 ? [...stems, stemmer(foldName(word))] : stems;
}

/** What a text is about, in order and with repeats: identifiers split, stemmed, without stop words. */
export const splitTerms = (text: string): string[] =>
  splitWords(text).flatMap(termsOfWord);
