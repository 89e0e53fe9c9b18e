import { afterEach, describe, expect, it } from '@jest/globals';
import { Models } from '../models';
import {
  after,
  ask,
  envFor,
  events,
  serveAnswers,
  startProvider,
  stopProviders,
  withFile,
} from '../test-bench';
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
  USAGE,
} from './test-replies';

afterEach(stopProviders);

const CHAT = events(
  ...chatChunks(
    [
      { role: 'assistant', content: 'Let me ' },
      { content: 'löök.' },
      {
        tool_calls: [{ index: 0, ...chatCall('SIGNED', READ.name, '{"path"') }],
      },
      { tool_calls: [{ index: 0, function: { arguments: ':"a.py"}' } }] },
    ],
    'tool_calls',
  ),
);
const item = (output_index, opening, done, ...between) => [
  { type: 'response.output_item.added', output_index, item: opening },
  ...between,
  {
    type: 'response.output_item.done',
    output_index,
    item: { ...opening, ...done },
  },
];
const unfinished = (...parts) => ({
  candidates: [{ content: { role: 'model', parts } }],
});

const STREAMS = [
  {
    name: 'compatible:m',
    asks: { stream: true, stream_options: { include_usage: true } },
    pieces: CHAT,
    end: 2,
  },
  {
    name: 'openai:gpt-5',
    asks: { stream: true, stream_options: { include_usage: true } },
    pieces: CHAT,
    end: 2,
  },
  {
    name: 'openai:gpt-5.5',
    asks: { stream: true },
    pieces: events(
      {
        type: 'response.created',
        response: { id: 'r', created_at: 1, model: 'real' },
      },
      ...item(
        0,
        { type: 'reasoning', id: 'rs_1' },
        { encrypted_content: 'SIGNED' },
      ),
      ...item(
        1,
        saying(''),
        {},
        ...['Let me ', 'löök.'].map((delta) => ({
          type: 'response.output_text.delta',
          item_id: 'msg_1',
          delta,
        })),
      ),
      ...item(
        2,
        {
          type: 'function_call',
          id: 'fc_1',
          call_id: 'c1',
          name: READ.name,
          arguments: '',
        },
        { arguments: '{"path":"a.py"}', status: 'completed' },
      ),
      { type: 'response.completed', response: responses([]) },
    ),
  },
  {
    name: 'anthropic:claude-haiku-4-5',
    asks: { stream: true },
    end: 2,
    pieces: events(
      ...messageEvents(
        [
          [
            { type: 'thinking', thinking: '' },
            { type: 'thinking_delta', thinking: 'hm' },
            { type: 'signature_delta', signature: 'SIGNED' },
          ],
          [
            { type: 'text', text: '' },
            { type: 'text_delta', text: 'Let me ' },
            { type: 'text_delta', text: 'löök.' },
          ],
          [
            { type: 'tool_use', id: 'toolu_1', name: READ.name, input: {} },
            { type: 'input_json_delta', partial_json: '{"path":"a.py"}' },
          ],
        ],
        'tool_use',
      ),
    ),
  },
  {
    name: 'google:gemini-3.5-flash',
    asks: {},
    pieces: events(
      unfinished({ text: 'Let me ' }),
      unfinished({ text: 'löök.' }),
      candidates([
        {
          functionCall: { name: READ.name, args: READ.input },
          thoughtSignature: 'SIGNED',
        },
      ]),
    ),
  },
  {
    name: 'ollama:qwen3',
    asks: { stream: true },
    usage: { input_tokens: 100, output_tokens: 30 },
    pieces: [
      { ...native({ thinking: 'SIG' }), done: false },
      { ...native({ thinking: 'NED', content: 'Let me ' }), done: false },
      {
        ...native({
          content: 'löök.',
          tool_calls: [
            { function: { name: READ.name, arguments: READ.input } },
          ],
        }),
        done: false,
      },
      native({}),
    ].map((line) => `${JSON.stringify(line)}\n`),
  },
];

describe.each(STREAMS)(
  'a stream from $name',
  ({ name, asks, pieces, usage = USAGE, end = 1 }) => {
    it('is put together, wherever its bytes are split, and its signature goes back', async () => {
      const bytes = Buffer.from(pieces.join(''));
      const at = bytes.indexOf('ö') + 1;
      const { models, requests } = await serveAnswers([
        { pieces: [bytes.subarray(0, at), bytes.subarray(at)], gap_ms: 5 },
      ]);
      const reply = await ask(models, name, { tools: 'offered' });
      expect(reply).toMatchObject({
        text: 'Let me löök.',
        tool_calls: [READ],
        cut_off: false,
        model: 'real',
        usage,
        warnings: [],
      });
      expect(requests[0].body).toMatchObject(asks);

      await ask(models, name, { tools: 'offered', messages: after(reply) });
      expect(JSON.stringify(requests[1].body)).toMatch(/SIGNED.*THE FILE/);
    });

    it.each([undefined, 'drop'])(
      'that stops early (%s) has unknown usage, and may have been served',
      async (trouble) => {
        const { models } = await serveAnswers([
          { pieces: pieces.slice(0, -end), trouble },
        ]);
        expect(await ask(models, name, { tools: 'offered' })).toMatchObject({
          cause: 'connection_lost',
          unserved: false,
          usage: null,
        });
      },
    );
  },
);

describe('the deadline', () => {
  const within = async (answer) => {
    const { url } = await startProvider([answer]);
    return ask(
      new Models({ ...envFor(url), INQUEST_REQUEST_TIMEOUT_SECONDS: '1' }),
      'compatible:m',
    );
  };
  const words = events(...chatChunks(Array(28).fill({ content: 'a' })));

  it('lets a steady answer outlast it', async () =>
    expect(await within({ pieces: words, gap_ms: 50 })).toMatchObject({
      text: 'a'.repeat(28),
    }));

  it('ends an answer that goes silent', async () =>
    expect(
      await within({ pieces: words.slice(0, 3), trouble: 'hang' }),
    ).toMatchObject({ cause: 'timeout', unserved: false, usage: null }));
});

describe('an error in a stream', () => {
  const overloaded = {
    type: 'error',
    error: { type: 'overloaded_error', message: 'Overloaded' },
  };
  it.each([
    ['anthropic:claude-haiku-4-5', [overloaded], 'server_error', true],
    [
      'anthropic:claude-haiku-4-5',
      [messageEvents([])[0], overloaded],
      'server_error',
      false,
    ],
    [
      'compatible:m',
      [
        chatChunks([{ content: 'a' }])[0],
        { error: { code: 429, message: 'Slow down' } },
      ],
      'rate_limited',
      false,
    ],
    [
      'openai:gpt-5.5',
      [
        {
          type: 'response.failed',
          response: { error: { code: 'insufficient_quota' } },
        },
      ],
      'quota_spent',
      false,
    ],
  ])(
    'from %s, %j, is %s (unserved: %s)',
    async (name, values, cause, unserved) => {
      const { models } = await serveAnswers([{ pieces: events(...values) }]);
      expect(await ask(models, name)).toMatchObject({
        cause,
        unserved,
        usage: null,
      });
    },
  );
});

describe("a server's own way of answering", () => {
  const whole = chat({ content: 'ok' });
  const chunks = events(...chatChunks([{ content: 'ok' }]));
  const DONE = 'data: [DONE]\n\n';

  describe.each([true, false])('with stream: %s', (stream) =>
    it.each([
      ['chunks', [...chunks, DONE]],
      [
        'chunks with comments and CRLF',
        [': wait\n\n', ...chunks].map((text) => text.replaceAll('\n', '\r\n')),
      ],
      ['the whole reply', ['\n ', JSON.stringify(whole)]],
      ['the whole reply, then DONE', [JSON.stringify(whole), '\n\n', DONE]],
      ['the whole reply in one event', [...events(whole), DONE]],
    ])('may be %s', async (_, pieces) => {
      const { url, requests } = await startProvider([
        { pieces, headers: { 'content-type': 'text/event-stream' } },
      ]);
      const models = withFile(
        `connections: { lab: { url: "${url}", stream: ${stream} } }`,
      );
      expect(await ask(models, 'lab:m')).toMatchObject({
        text: 'ok',
        usage: USAGE,
      });
      expect(requests).toMatchObject([{ body: { stream } }]);
    }),
  );

  it.each([
    [
      400,
      {
        error: {
          message: 'Your organization must be verified to stream this model.',
        },
      },
    ],
    [
      422,
      {
        detail: [
          {
            loc: ['body', 'stream_options'],
            msg: 'Extra inputs are not permitted',
          },
        ],
      },
    ],
  ])(
    'may be to refuse a stream with %i, which is asked for only once',
    async (status, refusal) => {
      const { models, requests } = await serveAnswers([
        ({ body }) =>
          body.stream ? { status, body: refusal } : { body: whole },
      ]);
      expect(await ask(models, 'compatible:m')).toMatchObject({ text: 'ok' });
      expect(await ask(models, 'compatible:m')).toMatchObject({ text: 'ok' });
      expect(requests.map(({ body }) => body.stream)).toEqual([
        true,
        false,
        false,
      ]);
    },
  );
});
