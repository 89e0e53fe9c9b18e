import { KIB, MAX_INCLUDED_BYTES, MIB, Refused } from '@inquest/contracts';
import { afterLeadingNuls, isBinary, SAMPLE_BYTES } from '@inquest/text';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';

type Bytes = AsyncIterable<Buffer>;

const GZIP_MARK = Buffer.from([0x1f, 0x8b]);

export const pastIncludeLimit = (what: string, field?: string): Refused =>
  new Refused({
    code: 'too_large',
    message: `${what} to more than ${MAX_INCLUDED_BYTES / MIB} MiB of text, the most that a run may include. Narrow it to the part that matters.`,
    field,
  });

/** The bytes of a text, plain or gzipped. It refuses anything else, and stops at the limit. */
export async function* unpack(name: string, input: Bytes): Bytes {
  let total = 0;
  let head = Buffer.alloc(0);
  const isSampled = () => afterLeadingNuls(head).length >= SAMPLE_BYTES;
  for await (const bytes of gunzipIfMarked(name, input)) {
    total += bytes.length;
    if (total > MAX_INCLUDED_BYTES) throw pastIncludeLimit(`${name} unpacks`);
    if (!isSampled()) {
      // One NUL stands for all that lead the text.
      const isBlank = afterLeadingNuls(head).length === 0;
      head = Buffer.concat([isBlank ? head.subarray(0, 1) : head, bytes]);
      if (isSampled() && isBinary(head)) throw notText(name);
    }
    yield bytes;
  }
  if (isBinary(head)) throw notText(name);
}

const notText = (name: string) =>
  new Refused({
    code: 'not_text',
    message: `${name} is binary. Give text, plain or gzipped: UTF-8, or UTF-16 with a byte-order mark.`,
  });

async function* gunzipIfMarked(name: string, input: Bytes): Bytes {
  const source = input[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  async function* whole(): Bytes {
    yield head;
    yield* { [Symbol.asyncIterator]: () => source };
  }
  try {
    while (head.length < GZIP_MARK.length) {
      const next = await source.next();
      if (next.done) break;
      head = Buffer.concat([head, next.value]);
    }
    const isGzip = head.subarray(0, GZIP_MARK.length).equals(GZIP_MARK);
    // A fault at either end reaches whoever reads the result.
    yield* isGzip
      ? pipeline(
          Readable.from(whole()),
          createGunzip({ chunkSize: 64 * KIB }),
          () => {},
        )
      : whole();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith('Z_')) throw error;
    throw new Refused({
      code: 'invalid_input',
      message: `${name} is a corrupt or incomplete gzip file (${message}). Copy it again, or unpack what is left of it.`,
    });
  } finally {
    // Not awaited: a source that is waiting for more would hold up the refusal.
    void source.return?.();
  }
}
