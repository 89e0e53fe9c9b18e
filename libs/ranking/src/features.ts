import { definedName } from './definitions';
import { feature, type Feature } from './feature';
import { isCode } from './file-kind';
import { MAX_LINE_LENGTH } from './passages';
import { scanTerms } from './term-scanner';

export interface Features {
  /** Each once. */
  ids: Int32Array;
  /** How often the text has each of them. */
  counts: Uint8Array;
  /** The number of terms in the text. */
  length: number;
  /** Those of them in minified lines or data, which say nothing of how long a usual text is. */
  dataLength: number;
}

const MAX_COUNT = 255;

const isData = (line: string) => line.length > MAX_LINE_LENGTH;

/** Such as an image in a notebook, which would fill the index with terms that nobody asks for. */
const withoutEncodedData = (line: string) =>
  line.length > 1000 ? line.replace(/[A-Za-z\d+/]{200,}/g, ' ') : line;

export function featuresOf(
  path: string,
  lines: readonly string[],
  found: Feature[] = [],
): Features {
  const scan = (some: string[]) => {
    const before = found.length;
    scanTerms(some.map(withoutEncodedData).join('\n'), found);
    return found.length - before;
  };
  const dataLength = scan(lines.filter(isData));
  const length = dataLength + scan(lines.filter((line) => !isData(line)));
  for (const line of isCode(path) ? lines : []) {
    const name = definedName(line);
    if (name) found.push(feature.defines(name));
  }
  const { ids, counts } = tally(found);
  return { ids, counts, length, dataLength };
}

/** A whole file also has the terms of its name and of its folder's. Folders further up say little about it. */
export function fileFeatures(path: string, lines: readonly string[]): Features {
  const name = path
    .replace(/(?<=[^/])\.\w+$/, '')
    .split('/')
    .slice(-2)
    .join(' ');
  const terms: Feature[] = [];
  scanTerms(name, terms);
  return featuresOf(path, lines, terms.map(feature.inPath));
}

function tally(found: Feature[]): Pick<Features, 'ids' | 'counts'> {
  const ids = new Int32Array(found).sort();
  const counts = new Uint8Array(ids.length);
  let last = -1;
  for (const id of ids) {
    if (last < 0 || ids[last] !== id) ids[++last] = id;
    counts[last] = Math.min((counts[last] ?? 0) + 1, MAX_COUNT);
  }
  return { ids: ids.slice(0, last + 1), counts: counts.slice(0, last + 1) };
}
