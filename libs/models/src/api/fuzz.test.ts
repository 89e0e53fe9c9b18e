import { ModelOutcome } from '@inquest/contracts';
import { afterEach, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { aRequest, events, serveAnswers, stopProviders } from '../test-bench';
import {
  candidates,
  chat,
  chatCall,
  chatChunks,
  messageEvents,
  native,
  READ,
  responses,
  saying,
} from './test-replies';

afterEach(stopProviders);

const TEXT = [
  { type: 'text', text: '' },
  { type: 'text_delta', text: 'ok' },
];

it.each([
  [
    'compatible:m',
    [
      chat({
        content: 'ok',
        tool_calls: [chatCall('c')],
        reasoning_details: [{ type: 'reasoning.text' }],
      }),
    ],
  ],
  [
    'compatible:m',
    chatChunks([
      { content: 'ok' },
      { tool_calls: [{ index: 0, ...chatCall('c') }] },
    ]),
  ],
  ['openai:gpt-5.5', [responses([saying('ok')])]],
  ['anthropic:claude-haiku-4-5', messageEvents([TEXT])],
  [
    'google:gemini-3.5-flash',
    [candidates([{ functionCall: { name: READ.name, args: READ.input } }])],
  ],
  [
    'ollama:m',
    [
      native({
        tool_calls: [{ function: { name: READ.name, arguments: READ.input } }],
      }),
    ],
  ],
])(
  'gives an outcome that can be stored, whichever field of a reply of %s is odd (%#)',
  async (name, values) => {
    let answer;
    const { models } = await serveAnswers([() => answer]);
    const binding = await models.resolve({ name });
    const odd = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom(-1, 1.5, 1e300, undefined),
    );
    await fc.assert(
      fc.asyncProperty(
        fc.integer({ min: 1, max: 45 }),
        odd,
        async (place, value) => {
          let seen = 0;
          const spoilt = JSON.parse(
            JSON.stringify(values, (_, field) =>
              seen++ === place ? value : field,
            ),
          );
          answer =
            spoilt.length > 1
              ? { pieces: events(...spoilt) }
              : { body: spoilt[0] };
          const outcome = await models.send(
            binding,
            aRequest({ tools: 'offered' }),
            new AbortController().signal,
          );
          expect(
            ModelOutcome.safeParse(JSON.parse(JSON.stringify(outcome))).error,
          ).toBeUndefined();
        },
      ),
      { seed: 1, numRuns: 60 },
    );
  },
);
