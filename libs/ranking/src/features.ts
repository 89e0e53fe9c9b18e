import { definedName } from './definitions';
import { isCode } from './file-kind';
import { MAX_LINE_LENGTH } from './passages';
import { foldName, splitWords, termsOfWord } from './terms';

/** A feature is a term of the text, or one of these. No term holds a colon, so they never collide. */
export const feature = {
  /** The text defines exactly this name. */
  defines: (name: string) => `d:${foldName(name)}`,
  inPath: (term: string) => `p:${term}`,
};

export const isTerm = (key: string): boolean => !key.includes(':');

export interface Features {
  counts: Map<string, number>;
  /** The number of terms in the text. */
  length: number;
  /** Those of them in minified lines or data, which say nothing of how long a usual text is. */
  dataLength: number;
}

const MAX_CACHED_WORDS = 200_000;
const cache = new Map<string, string[]>();

/** Code repeats its words, and stemming them is most of the cost of indexing. */
function cachedTerms(word: string): string[] {
  let terms = cache.get(word);
  if (terms) return terms;
  if (cache.size >= MAX_CACHED_WORDS) cache.clear();
  const own = detach(word);
  terms = termsOfWord(own);
  cache.set(own, terms);
  return terms;
}

/** V8 keeps the whole of a file's text alive for as long as any slice of it lives. */
const detach = (slice: string): string => structuredClone(slice);

/** Such as an image in a notebook, which would fill the index with terms that nobody asks for. */
const withoutEncodedData = (line: string) =>
  line.length > 1000 ? line.replace(/[A-Za-z\d+/]{200,}/g, ' ') : line;

export function featuresOf(path: string, lines: readonly string[]): Features {
  const counts = new Map<string, number>();
  const add = (key: string) => counts.set(key, (counts.get(key) ?? 0) + 1);
  const code = isCode(path);
  let [length, dataLength] = [0, 0];
  for (const line of lines) {
    const before = length;
    for (const word of splitWords(withoutEncodedData(line)))
      for (const term of cachedTerms(word)) {
        add(term);
        length++;
      }
    if (line.length > MAX_LINE_LENGTH) dataLength += length - before;
    const name = code ? definedName(line) : undefined;
    if (name) add(feature.defines(detach(name)));
  }
  return { counts, length, dataLength };
}

/** The terms of a file's name and of its folder's. Folders further up say little about it. */
export function pathFeatures(path: string): string[] {
  const name = path
    .replace(/(?<=[^/])\.\w+$/, '')
    .split('/')
    .slice(-2)
    .join(' ');
  return splitWords(name).flatMap(cachedTerms).map(feature.inPath);
}
