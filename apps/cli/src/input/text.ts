import { decodeText, hasStrayBytes } from '@inquest/text';
import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { wrongUsage } from '../exit';
import { absolutePath, unreadable } from './path';

/** A file's text, or for `-` the pipe's. */
export async function readText(
  source: string,
  max_bytes: number,
  tooLarge: () => Error,
): Promise<string> {
  const name = source === '-' ? 'the piped input' : absolutePath(source);
  const stream = source === '-' ? process.stdin : createReadStream(name);
  const bytes = await readBytes(stream, max_bytes, tooLarge).catch(
    unreadable(name),
  );
  if (hasStrayBytes(bytes))
    throw wrongUsage(`Cannot read ${name}: it is not UTF-8. Save it as UTF-8.`);
  return decodeText(bytes);
}

async function readBytes(
  stream: Readable,
  max_bytes: number,
  tooLarge: () => Error,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > max_bytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
