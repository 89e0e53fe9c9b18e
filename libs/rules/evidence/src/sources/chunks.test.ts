import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { maskedChunks } from './chunks';

async function chunksOf(text, size = 65_536) {
  async function* pieces() {
    for (let at = 0; at < text.length; at += size)
      yield text.slice(at, at + size);
  }
  const chunks = [];
  for await (const chunk of maskedChunks(pieces())) chunks.push(chunk);
  return chunks;
}

const joined = (chunks) => chunks.map(({ text }) => text).join('');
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
            {
              text: `${text.replaceAll(TOKEN, '[MASKED]')}\n`,
              lines: lines.length + 1,
            },
          ]);
        },
      ),
      { seed: 1, numRuns: 50 },
    ));

  it('masks a private key that lies where a chunk would end', async () => {
    const body = `${'Ab1/'.repeat(16)}\n`.repeat(25);
    const key = `-----BEGIN PRIVATE KEY-----\n${body}-----END PRIVATE KEY-----\n`;
    const chunks = await chunksOf(`${'a b\n'.repeat(65_400)}${key}after\n`);
    expect(chunks).toHaveLength(2);
    expect(joined(chunks)).not.toContain('Ab1/');
  });

  it('cuts an endless line, marks the cut, and leaves no half of a secret', async () => {
    const line = `${'a '.repeat(131_062)}${TOKEN}${' b'.repeat(500_000)}`;
    const text = joined(await chunksOf(`${line}\nnext\n`));
    expect(text.slice(-60)).toMatch(
      /a +\[… the rest of this line is cut\]\nnext\n$/,
    );
    expect(text.includes('ghp_')).toBe(false);
  });
});
