import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { maskedChunks } from './chunks';

async function chunksOf(text, size = 65_536) {
  async function* pieces() {
    for (let at = 0; at < text.length; at += size)
      yield text.slice(at, at + size);
  }
  const chunks = [];
  for await (const chunk of maskedChunks('a.log', pieces())) chunks.push(chunk);
  return chunks;
}

const joined = (chunks) => chunks.join('');
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

describe('maskedChunks', () => {
  it('keeps every line and masks every secret, however the text arrives', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.constantFrom('', 'plain', `sent ${TOKEN}`), {
          minLength: 1,
        }),
        fc.constantFrom('\n', '\r\n'),
        fc.integer({ min: 1, max: 50 }),
        async (lines, end, size) => {
          const text = `${lines.join('\n')}\nlast`;
          expect(await chunksOf(text.replaceAll('\n', end), size)).toEqual([
            `${text.replaceAll(TOKEN, '[MASKED]')}\n`,
          ]);
        },
      ),
      { seed: 1, numRuns: 50 },
    ));

  it('masks a private key that lies where a chunk would end', async () => {
    const body = `${'Ab1/'.repeat(16)}\n`.repeat(25);
    const key = `-----BEGIN PRIVATE KEY-----\n${body}-----END PRIVATE KEY-----\n`;
    const chunks = await chunksOf(
      `${'a b\n'.repeat(65_400)}${key}${'after\n'.repeat(9000)}`,
    );
    expect(chunks).toHaveLength(2);
    expect(joined(chunks)).not.toContain('Ab1/');
  });

  it.each([TOKEN, `\x1b[32m${TOKEN}\x1b[0m`, `😀😀😀 ${TOKEN}`])(
    'keeps all of an endless line, and cuts no chunk inside %j',
    async (secret) => {
      for (const shift of [1, 3, 10]) {
        const before = ' '.repeat(2 ** 18 - shift);
        const after = ' b'.repeat(150_000);
        const chunks = await chunksOf(`${before}${secret}${after}\nnext\n`);
        const stored = chunks.map((chunk) => Buffer.from(chunk)).join('');
        expect(chunks.length).toBeGreaterThan(1);
        expect(stored.replace(before, '').replace(after, '')).toBe(
          `${secret.startsWith('😀') ? '😀😀😀 ' : ''}[MASKED]\nnext\n`,
        );
      }
    },
  );
});
