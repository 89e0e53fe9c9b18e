import { foldName } from './terms';

/**
 * Something that a text has and a query may ask for, as a 32-bit hash, so that an index holds no
 * text. Among a million features, one query word in 2,000 meets a stranger's hash.
 */
export type Feature = number;

/** FNV-1a, a character at a time, so that a word need not be cut out of its line to be hashed. */
export const EMPTY_HASH = 0x811c9dc5 | 0;
export const hashWith = (hash: number, code: number): number =>
  Math.imul(hash ^ code, 0x01000193);

function hashOf(text: string, hash = EMPTY_HASH): number {
  for (let at = 0; at < text.length; at++)
    hash = hashWith(hash, text.charCodeAt(at));
  return hash;
}

const [DEFINES, IN_PATH] = [hashOf('defines:'), hashOf('path:')];

/** Terms are even, and the other features odd. */
export const feature = {
  term: (term: string): Feature => hashOf(term) << 1,
  /** The text defines exactly this name. */
  defines: (name: string): Feature => hashOf(foldName(name), DEFINES) | 1,
  inPath: (term: Feature): Feature => hashWith(IN_PATH, term >> 1) | 1,
};

export const isTerm = (id: Feature): boolean => (id & 1) === 0;
