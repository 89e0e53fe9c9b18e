import { describe, expect, it } from '@jest/globals';
import { gzipSync } from 'node:zlib';
import { decodePieces, decodeText, hasStrayBytes, isBinary } from './decode';

const TEXT = 'größe 在庫 😀\r\n';
const utf16 = Buffer.from(`\ufeff${TEXT}`, 'utf16le');

describe('decoding', () => {
  it.each([
    ['UTF-8', Buffer.from(TEXT)],
    ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
    ['UTF-16 LE', utf16],
    ['UTF-16 BE', Buffer.from(utf16).swap16()],
  ])('reads %s, whole or a byte at a time', async (_, bytes) => {
    async function* singly() {
      for (const byte of bytes) yield Uint8Array.of(byte);
    }
    let streamed = '';
    for await (const piece of decodePieces(singly())) streamed += piece;
    expect([decodeText(bytes), streamed]).toEqual([TEXT, TEXT]);
    expect([isBinary(bytes), hasStrayBytes(bytes)]).toEqual([false, false]);
  });

  it('guesses no charset, and tells a stray byte from a written U+FFFD', () => {
    const latin1 = Buffer.from('café', 'latin1');
    expect(decodeText(latin1)).toBe('caf\ufffd');
    expect(hasStrayBytes(latin1)).toBe(true);
    expect(hasStrayBytes(Buffer.from('caf\ufffd'))).toBe(false);
  });
});

describe('isBinary', () => {
  const numbers = Array.from({ length: 500 }, (_, at) => at ** 3).join();
  it.each([
    [false, 'nothing', ''],
    [false, 'source with separators', "return a + '\0' + b + '\x01';"],
    [false, 'a log truncated while open', `${'\0'.repeat(100_000)}started\n`],
    [false, 'a log with a hole', `a\n${'\0'.repeat(100_000)}b\n`],
    [false, 'a FIX log', '8=FIX.4.2\x019=65\x0135=A\x01'.repeat(50)],
    [true, 'only NULs', '\0'.repeat(100)],
    [true, 'compressed data', gzipSync(numbers)],
    [true, 'a program', '\x7fELF\x02\x01\x01\0\0\0\0'],
    [true, 'a PDF', '%PDF-1.7\n1 0 obj\n'],
    [true, 'a tar file', `${'.env'.padEnd(257, '\0')}ustar\0 A=b`],
  ])('is %s for %s', (expected, _, content) =>
    expect(isBinary(Buffer.from(content))).toBe(expected),
  );
});
