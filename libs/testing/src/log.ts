import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';

export const RARE_ERROR =
  'ERROR payments PoolExhausted: no connection left in the pool, giving up on the charge';

const START_MS = Date.UTC(2026, 0, 5, 13, 30);
const HOUR_MS = 3_600_000;

/** The commonest lines share more words with a question about checkout errors than the rare one. */
function commonLine(at: number): string {
  const id = (Math.imul(at, 0x9e3779b1) >>> 0).toString(16).padStart(8, '0');
  const user = id.replace(/\d/g, (digit) => 'ghijklmnop'.charAt(Number(digit)));
  if (at % 10 === 0)
    return `ERROR checkout card declined user=${user} order=${at} request=${id}`;
  if (at % 3 === 0)
    return `INFO cart item added sku=${at % 977} request=${id} took=${at % 41}ms`;
  return `INFO checkout completed with no errors order=${at} request=${id} took=${at % 313}ms`;
}

/** A gzipped log of an hour and about this size unpacked. Gives the number of its one rare line. */
export async function writeLog(path: string, bytes: number): Promise<number> {
  let rare_line = 0;
  function* text() {
    for (let written = 0, line = 1; written < bytes;) {
      let batch = '';
      for (const end = line + 500; line < end; line++) {
        const progress = (written + batch.length) / bytes;
        if (!rare_line && progress > 0.7) rare_line = line;
        const time = new Date(START_MS + progress * HOUR_MS).toISOString();
        batch += `${time} ${line === rare_line ? RARE_ERROR : commonLine(line)}\n`;
      }
      written += batch.length;
      yield batch;
    }
  }
  await pipeline(text(), createGzip({ level: 1 }), createWriteStream(path));
  return rare_line;
}
