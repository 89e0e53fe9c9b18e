import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { z } from 'zod';
import { boundedReply } from './bounds';
import { readReply } from './read';
import { callsOf } from './tool-calls';

const PIECES = [
  ...[
    '{',
    '}',
    '[',
    ']',
    '"',
    "'",
    ':',
    ',',
    '\\',
    '\\"',
    ' ',
    '\n',
    '`',
    '```',
    '/*',
    '//',
    '\0',
    '\ud800',
  ],
  ...[
    '{"a":',
    '{"a":"',
    '{a:',
    '"a" ',
    '{"decision":',
    '<think>',
    '</think>',
    'x </think> x',
  ],
  ...[
    '{"function":',
    '{"tool_calls":[',
    '{"tool":"t","arguments":',
    '{"name":"t"}',
    '1',
  ],
];
/** Far above a slow machine's need, and far below what quadratic work takes. */
const MAX_CPU_MS = 5000;

/** Up to four stretches, each a few pieces repeated to some length. */
const texts = fc
  .array(
    fc.tuple(
      fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 }),
      fc.constantFrom(1, 1, 100, 1000),
    ),
    { minLength: 1, maxLength: 4 },
  )
  .map((stretches) =>
    stretches
      .map(([pieces, length]) =>
        pieces.join('').repeat(Math.ceil(length / pieces.join('').length)),
      )
      .join(''),
  );

const nested = (opening, inner, closing) =>
  opening.repeat(8000) + inner + closing.repeat(8000);

it('reads any reply with bounded work, into calls that can be stored', () => {
  const examples = [
    [`{"decision":"${'a" '.repeat(170_000)}`],
    [`{"tool":"t","arguments":${nested('{"a":', '1', '}')}}`],
    [nested('{"function":', '{}', '}')],
    [nested('{"tool_calls":[', '{}', ']}')],
    ...['{"a":', '{a:', '"', '\\"', '`', '<think>', 'x </think> x'].map(
      (piece) => [piece.repeat(300_000 / piece.length)],
    ),
  ];
  fc.assert(
    fc.property(texts, (text) => {
      const before = process.cpuUsage();
      const reply = {
        ...boundedReply({ kind: 'reply', text, tool_calls: [] }),
        cut_off: false,
      };
      const calls = callsOf(reply, [{ name: 't' }]);
      readReply(reply, 'decision', z.object({ decision: z.string() }));
      expect(JSON.stringify(calls).length).toBeLessThan(300_000);
      expect(process.cpuUsage(before).user / 1000).toBeLessThan(MAX_CPU_MS);
    }),
    { seed: 1, numRuns: 150, examples, endOnFailure: true },
  );
});
