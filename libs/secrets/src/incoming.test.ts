import { expect, it } from '@jest/globals';
import { admitText } from './incoming';

const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

it('removes terminal codes, so that none hides a token', () => {
  const text = `with \x1b[32m${TOKEN.slice(0, 9)}\x1b[1m${TOKEN.slice(9)}\x1b[0m`;
  expect(admitText(text).text).toBe('with [MASKED]');
  expect(admitText(text, { no_mask: true }).text).toBe(`with ${TOKEN}`);
});

it.each(['\\u001b', '\\033', '^[', '#033'])(
  'masks through a code spelled with %s, which a question may be about',
  (esc) =>
    expect(admitText(`why ${esc}[32m${TOKEN} here?`).text).toBe(
      `why ${esc}[32m[MASKED] here?`,
    ),
);
