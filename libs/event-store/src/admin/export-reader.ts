import { MIB, Refused } from '@inquest/contracts';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { EXPORT_HEADER } from './export';

const MAX_LINE_BYTES = 64 * MIB;
const LINE_FEED = 0x0a;

const Line = z.union([
  z.strictObject({ table: z.string(), row: z.record(z.string(), z.unknown()) }),
  z.strictObject({ total_rows: z.int() }),
]);

export interface ExportedRow {
  /** Counted from 1. */
  line: number;
  characters: number;
  table: string;
  row: Record<string, unknown>;
}

export const faultAt = (
  line: number,
  fault: string,
  code: 'invalid_input' | 'import_clash' | 'too_large' = 'invalid_input',
) =>
  new Refused({
    code,
    message: `Line ${line}: ${fault} Nothing was imported.`,
  });

/** The rows of an export. It throws, at the latest after the last one, unless the file is whole. */
export async function* readExport(
  bytes: AsyncIterable<Buffer>,
): AsyncGenerator<ExportedRow> {
  let part: 'header' | 'rows' | 'end' = 'header';
  let [rows, last_line] = [0, 1];
  for await (const { line, text } of linesOf(bytes)) {
    if (!text.trim()) continue;
    last_line = line;
    if (part === 'end')
      throw faultAt(line, 'The export has ended. Import one file at a time.');
    const value = parseJson(line, text);
    if (part === 'header') {
      if (!isDeepStrictEqual(value, EXPORT_HEADER))
        throw faultAt(
          line,
          `An export starts with ${JSON.stringify(EXPORT_HEADER)}.`,
        );
      part = 'rows';
      continue;
    }
    const { data } = Line.safeParse(value);
    if (!data) throw faultAt(line, 'A row looks like {"table":…,"row":{…}}.');
    if ('table' in data) {
      rows++;
      yield { line, characters: text.length, ...data };
    } else if (data.total_rows === rows) part = 'end';
    else
      throw faultAt(
        line,
        `The export had ${data.total_rows} rows, but the file has ${rows}.`,
      );
  }
  if (part === 'header') throw faultAt(1, 'The file is empty.');
  if (part === 'rows')
    throw faultAt(
      last_line,
      'The file ends here, before {"total_rows":…}. Export again.',
    );
}

function parseJson(line: number, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw faultAt(
      line,
      `This is not one JSON value (${(error as Error).message}).`,
    );
  }
}

/** Splits at line feeds alone. `readline` may also split at U+2028, which JSON leaves unescaped. */
async function* linesOf(bytes: AsyncIterable<Buffer>) {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let line = 1;
  let [pieces, length]: [Buffer[], number] = [[], 0];
  const take = () => {
    try {
      return { line, text: decoder.decode(Buffer.concat(pieces)) };
    } catch {
      throw faultAt(
        line,
        'This is not UTF-8 text. Unpack the file, or save it as UTF-8.',
      );
    }
  };
  for await (let chunk of bytes) {
    for (let end; (end = chunk.indexOf(LINE_FEED)) >= 0; line++) {
      pieces.push(chunk.subarray(0, end));
      yield take();
      [pieces, length, chunk] = [[], 0, chunk.subarray(end + 1)];
    }
    pieces.push(chunk);
    length += chunk.length;
    if (length > MAX_LINE_BYTES)
      throw faultAt(
        line,
        `A line must be at most ${MAX_LINE_BYTES / MIB} MiB.`,
        'too_large',
      );
  }
  yield take();
}
