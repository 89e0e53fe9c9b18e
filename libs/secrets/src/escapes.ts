import { SPELLED_CODE } from '@inquest/text';
import { around, within, type Finder } from './span';

/** How URLs, JSON and HTML write the ASCII characters that set a secret apart. */
const CHARACTER =
  /(?:%|\\u00|\\x)[0-7][\dA-Fa-f]|\\["'\\/nrt]|&(?:quot|amp|lt|gt);/;
/** A spelled colour code stands for nothing. */
const ESCAPE = new RegExp(`(${SPELLED_CODE.source})|${CHARACTER.source}`, 'g');
const NAMED = new Map([
  ['\\n', '\n'],
  ['\\r', '\r'],
  ['\\t', '\t'],
  ['&quot;', '"'],
  ['&amp;', '&'],
  ['&lt;', '<'],
  ['&gt;', '>'],
]);

/** A log that quotes a request, whose body quotes JSON. */
const MAX_LAYERS = 3;

const unescape = (escape: string, code?: string): string =>
  (code && '') ??
  NAMED.get(escape) ??
  (escape.length === 2
    ? escape.charAt(1)
    : String.fromCharCode(parseInt(escape.slice(-2), 16)));

/** For each offset in the unescaped text, and for its end, the offset in the text as written. */
function writtenOffsets(text: string): Uint32Array {
  const offsets = new Uint32Array(text.length + 1);
  let [read, written] = [0, 0];
  for (const { index, 0: escape, 1: code } of text.matchAll(ESCAPE)) {
    while (written < index + (code ? 0 : 1)) offsets[read++] = written++;
    written = index + escape.length;
  }
  while (written <= text.length) offsets[read++] = written++;
  return offsets;
}

/** Also looks under each layer of escaping, so that no rule has to know of any. */
export function throughEscapes(find: Finder, layers = MAX_LAYERS): Finder {
  if (layers === 0) return find;
  const findBelow = throughEscapes(find, layers - 1);
  const findUnescaped = within(around(ESCAPE, '\n\n'), (text) => {
    const below = findBelow(text.replace(ESCAPE, unescape));
    if (below.length === 0) return [];
    const offsets = writtenOffsets(text);
    return below.map(({ start, end, continues }) => ({
      start: offsets[start] ?? 0,
      end: offsets[end] ?? 0,
      continues,
    }));
  });
  return (text) => find(text).concat(findUnescaped(text));
}
