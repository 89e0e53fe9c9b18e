import { MIB } from '@inquest/contracts';
import { closeSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';

/** The lines of a file in which each ends with `\n`. */
export function* fileLines(path: string): Generator<string> {
  const descriptor = openSync(path, 'r');
  const [buffer, decoder] = [Buffer.alloc(MIB / 16), new StringDecoder()];
  let unfinished = '';
  try {
    for (let size; (size = readSync(descriptor, buffer)) > 0;) {
      const lines = decoder.write(buffer.subarray(0, size)).split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      yield* lines;
    }
  } finally {
    closeSync(descriptor);
  }
}
