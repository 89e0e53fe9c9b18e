import { describe, expect, it } from '@jest/globals';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { unpack } from './unpack';

const read = (pieces) => text(unpack('app.log', Readable.from(pieces)));
const byteByByte = (bytes) => [...bytes].map((byte) => Buffer.of(byte));

describe('unpack', () => {
  it.each([
    ['plain text', Buffer.from('a\né\n'), 'a\né\n'],
    ['nothing', Buffer.alloc(0), ''],
    [
      'gzip files that were joined',
      Buffer.concat([gzipSync('a\n'), gzipSync('b\n')]),
      'a\nb\n',
    ],
  ])('reads %s, a byte at a time', async (_, bytes, expected) =>
    expect(await read(byteByByte(bytes))).toBe(expected),
  );

  it('stops reading an endless input at the limit', async () => {
    const piece = Buffer.alloc(2 ** 24, 'a');
    async function* endless() {
      for (;;) yield piece;
    }
    let bytes = 0;
    const count = async () => {
      for await (const { length } of unpack('pipe', endless())) bytes += length;
    };
    await expect(count()).rejects.toMatchObject({
      refusal: { code: 'too_large' },
    });
    expect(bytes).toBe(256 * 2 ** 20);
  });
});
