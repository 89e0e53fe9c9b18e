import { KIB } from '@inquest/contracts';
import { maskSecrets, MAX_SECRET_LENGTH } from '@inquest/secrets';

/** In characters. Far more than one read returns, so a read spans two chunks at most. */
const CHUNK_LENGTH = 256 * KIB;
const MAX_LINE_LENGTH = 256 * KIB;

// A colour code before a token would hide it from the masking.
// eslint-disable-next-line no-control-regex
const TERMINAL_CODE = /\x1b\[[\d;]*[A-Za-z]/g;

export interface Chunk {
  /** Whole lines, each ending in `\n`. */
  text: string;
  lines: number;
}

/** A text of any length as agents may see it. Every line keeps its number. */
export async function* maskedChunks(
  pieces: AsyncIterable<string>,
): AsyncGenerator<Chunk> {
  let lines: string[] = [];
  let length = 0;
  let keyEndsBy = 0;
  for await (const batch of splitLines(pieces))
    for (const line of batch) {
      lines.push(line.length > MAX_LINE_LENGTH ? cut(line) : line);
      length += line.length + 1;
      // A private key is only recognised whole, so no chunk ends inside one.
      if (line.includes('-----BEGIN')) keyEndsBy = length + MAX_SECRET_LENGTH;
      else if (line.includes('-----END')) keyEndsBy = 0;
      if (length < CHUNK_LENGTH) continue;
      if (length < keyEndsBy && length < 4 * CHUNK_LENGTH) continue;
      yield chunkOf(lines);
      [lines, length, keyEndsBy] = [[], 0, 0];
    }
  if (lines.length > 0) yield chunkOf(lines);
}

/** Of a line that is too long, little more is held than shows that it is. */
async function* splitLines(
  pieces: AsyncIterable<string>,
): AsyncGenerator<string[]> {
  let unfinished = '';
  for await (const piece of pieces) {
    const lines = (unfinished + piece).split('\n');
    unfinished = (lines.pop() ?? '').slice(0, MAX_LINE_LENGTH + 1);
    yield lines;
  }
  if (unfinished) yield [unfinished];
}

const masked = (text: string) =>
  maskSecrets(text.replace(TERMINAL_CODE, '').replaceAll('\r\n', '\n')).text;

const chunkOf = (lines: string[]): Chunk => ({
  text: masked(`${lines.join('\n')}\n`),
  lines: lines.length,
});

/** The end goes too, because it may be half of a secret, which the masking would miss. */
const cut = (line: string) =>
  `${masked(line.slice(0, MAX_LINE_LENGTH)).slice(0, -MAX_SECRET_LENGTH)} [… the rest of this line is cut]`;
