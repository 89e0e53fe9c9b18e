import { feature, isTerm, type Feature } from './feature';
import { splitTerms } from './terms';
import { WEIGHTS } from './weights';

export interface Query {
  /** The weight of each feature. */
  weights: Map<Feature, number>;
  /** What may be files: paths, stack-trace frames, dotted modules. */
  paths: string[][];
  aboutTests: boolean;
}

/** A pasted log is read this far, so that no query takes long. */
export const MAX_QUERY_LENGTH = 16_384;

const COMPOUND = /_|[a-z\d][A-Z]|[A-Z]{2}[a-z]/;
/** A plain word is a name when it is in backticks, called, a member, or capitalised in mid-sentence. */
const MARKED_AS_CODE = /(?<=`|\w\.|::)\w+|\b\w+(?=\()|(?<=[a-z] )[A-Z]\w+/g;

export function parseQuery(whole: string): Query {
  const text = whole.slice(0, MAX_QUERY_LENGTH).normalize('NFKC').trim();
  const title = text.split('\n', 1).join('');
  const counts = new Map<Feature, number>();
  for (const key of keysOf(text)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const inTitle = new Set(keysOf(title));
  const weights = new Map<Feature, number>();
  for (const [key, count] of counts) {
    const weight =
      (1 + Math.log(count)) * (inTitle.has(key) ? WEIGHTS.title : 1);
    if (!isTerm(key)) {
      weights.set(key, weight * WEIGHTS.defines);
      continue;
    }
    weights.set(key, weight);
    weights.set(feature.inPath(key), weight * WEIGHTS.in_path);
  }
  return {
    weights,
    paths: pathsIn(text),
    aboutTests: /\b(?:tests?|tested|specs?)\b|\btest_|\bTest[A-Z]/i.test(title),
  };
}

const keysOf = (text: string) => [
  ...splitTerms(text).map(feature.term),
  ...namesIn(text).map(feature.defines),
];

const namesIn = (text: string) => [
  ...(text.match(/\w+/g) ?? []).filter((word) => COMPOUND.test(word)),
  ...(text.match(MARKED_AS_CODE) ?? []).filter((word) => !COMPOUND.test(word)),
];

function pathsIn(text: string): string[][] {
  const written = new Set(text.match(/[\w./\\-]+/g));
  return [...written]
    .map((path) => path.split(/[/\\]/).filter((part) => /\w/.test(part)))
    .map((parts) => parts.map((part) => part.replace(/\.$/, '')))
    .filter((parts) => parts.at(-1)?.includes('.'));
}
