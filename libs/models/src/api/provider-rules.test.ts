import { afterEach, describe, expect, it } from '@jest/globals';
import {
  after,
  aRequest,
  ask,
  events,
  serve,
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
  messages,
  READ,
  responses,
  saying,
} from './test-replies';

afterEach(stopProviders);

const OK = chat({ content: 'ok' });
const AGAIN = { role: 'user', text: 'Again.' };

/** A provider that answers 400 to any request that breaks its rule. */
const enforcing = (holds, body) => (request) =>
  holds(request.body, request.headers)
    ? { body }
    : { status: 400, body: { error: { message: 'Broke the rule.' } } };

describe('Claude that binds its thinking to the conversation', () => {
  const thought = messages(
    [
      { type: 'thinking', thinking: 'hm', signature: 'S' },
      { type: 'tool_use', id: 't1', ...READ },
    ],
    'tool_use',
  );
  const done = messages([{ type: 'text', text: 'ok' }]);

  it.each([
    'claude-fable-5-1',
    'claude-mythos-5-2',
    'claude-opus-5-5',
    'claude-haiku-5-5',
  ])('takes a shortened history: %s', async (model) => {
    const drops = ({ thinking }, headers) =>
      thinking.block_binding?.prefix_mismatch_behavior === 'drop_block' &&
      /binding/.test(headers['anthropic-beta']);
    const { models } = await serveAnswers([
      { body: thought },
      enforcing(drops, done),
    ]);
    const reply = await ask(models, `anthropic:${model}`, { tools: 'offered' });
    const shortened = after(reply, [{ role: 'user', text: 'Why?' }]);
    expect(
      await ask(models, `anthropic:${model}`, {
        tools: 'offered',
        messages: shortened,
      }),
    ).toMatchObject({ text: 'ok' });
  });

  it.each(['claude-sonnet-5', 'claude-haiku-4-5', 'claude-opus-4-5-20251101'])(
    'is not what %s is taken for',
    async (model) => {
      const { models } = await serveAnswers([
        enforcing(({ thinking }) => !thinking.block_binding, done),
      ]);
      expect(await ask(models, `anthropic:${model}`)).toMatchObject({
        text: 'ok',
      });
    },
  );
});

describe('Gemini', () => {
  const call = {
    functionCall: { name: READ.name, args: READ.input },
    thoughtSignature: 'S',
  };

  it('gets the results of parallel calls in one turn', async () => {
    const { models } = await serveAnswers([
      { body: candidates([call, call]) },
      enforcing(
        ({ contents }) => contents[2].parts.length === 2,
        candidates([{ text: 'ok' }]),
      ),
    ]);
    const reply = await ask(models, 'google:gemini-3.5-flash', {
      tools: 'offered',
    });
    expect(
      await ask(models, 'google:gemini-3.5-flash', {
        tools: 'offered',
        messages: after(reply),
      }),
    ).toMatchObject({ text: 'ok' });
  });

  it.each(['UNEXPECTED_TOOL_CALL', 'MALFORMED_FUNCTION_CALL'])(
    'has slipped, and is paid, when it ends in %s',
    async (reason) => {
      const { models } = await serveAnswers([
        { pieces: events(candidates([], reason)) },
      ]);
      expect(await ask(models, 'google:gemini-3.5-flash')).toMatchObject({
        cause: 'malformed_reply',
        usage: { output_tokens: 30 },
      });
    },
  );
});

describe('DeepSeek', () => {
  it('gets back the reasoning of a turn without calls', async () => {
    const { models } = await serveAnswers([
      { body: chat({ content: 'no JSON', reasoning_content: 'hm' }) },
      enforcing(({ messages }) => messages[2].reasoning_content === 'hm', OK),
    ]);
    const reply = await ask(models, 'compatible:deepseek-v4-pro', {
      tools: 'offered',
    });
    expect(
      await ask(models, 'compatible:deepseek-v4-pro', {
        tools: 'offered',
        messages: [...after(reply), AGAIN],
      }),
    ).toMatchObject({ text: 'ok' });
  });

  it.each([
    ['deepseek-v4-pro', '{}', 3048],
    ['house-model', '{ thinking: reserve }', 3048],
    ['deepseek-v4-pro', '{ thinking: false }', 1000],
  ])(
    'as %s with %s is sent no effort, and a limit of %i',
    async (model, settings, max_tokens) => {
      const { url, requests } = await startProvider([
        enforcing((body) => !('reasoning_effort' in body), OK),
      ]);
      const models = withFile(
        `connections: { lab: { url: "${url}", models: { ${model}: ${settings} } } }`,
      );
      expect(await ask(models, `lab:${model}`)).toMatchObject({ text: 'ok' });
      expect(requests[0].body).toMatchObject({ max_tokens });
    },
  );
});

describe('a strict chat template', () => {
  const alternates = ({ messages }) =>
    !/(user|tool),user/.test(messages.map(({ role }) => role).join());
  const called = { text: '', tool_calls: [{ id: 'c1', ...READ }] };

  it.each([
    ['a tool result', after(called)],
    ['a user message', aRequest().messages],
  ])('gets a notice inside %s, not after it', async (_, history) => {
    const { models, requests } = await serveAnswers([
      enforcing(alternates, OK),
    ]);
    expect(
      await ask(models, 'compatible:mistral', {
        tools: 'withdrawn',
        messages: [...history, AGAIN],
      }),
    ).toMatchObject({ text: 'ok' });
    expect(requests[0].body.messages.at(-1).content).toBe(
      `${history.at(-1).text}\n\nAgain.`,
    );
  });

  it('never gets one call id twice, though it gives one twice', async () => {
    const unique = ({ messages }) => {
      const ids = messages.flatMap(({ tool_call_id }) => tool_call_id ?? []);
      return new Set(ids).size === ids.length;
    };
    const { models } = await serveAnswers([
      enforcing(
        unique,
        chat({ tool_calls: [chatCall('call_0')] }, 'tool_calls'),
      ),
    ]);
    let { messages } = aRequest();
    for (let turn = 0; turn < 3; turn++) {
      const reply = await ask(models, 'compatible:m', {
        tools: 'offered',
        messages,
      });
      expect(reply.tool_calls).toMatchObject([READ]);
      messages = after(reply, messages);
    }
  });
});

describe('OpenAI', () => {
  const done = responses([saying('ok')]);

  it.each([
    ['gpt-5-pro', ['high']],
    ['gpt-5.2-pro', ['medium', 'high', 'xhigh']],
  ])('is sent only efforts that %s takes', async (model, efforts) => {
    const { models, requests } = await serveAnswers([
      enforcing(({ reasoning }) => efforts.includes(reasoning.effort), done),
    ]);
    for (const mode of ['minimal', 'medium', 'high', 'max'])
      expect(await ask(models, `openai:${model}`, {}, mode)).toMatchObject({
        text: 'ok',
      });
    expect(requests[0].body.reasoning.effort).toBe(efforts[0]);
  });

  it('gets one cache key for each system prompt, which is marked from 5.6 on', async () => {
    const { models, requests } = await serve([done]);
    await ask(models, 'openai:gpt-5.5');
    await ask(models, 'openai:gpt-5.6', { messages: [AGAIN] });
    await ask(models, 'openai:gpt-5.5', { system: 'You are the critic.' });
    const [first, same, other] = requests.map(
      ({ body }) => body.prompt_cache_key,
    );
    expect([first === same, first === other]).toEqual([true, false]);
    expect(
      requests.map(({ body }) =>
        JSON.stringify(body.input[0]).includes('prompt_cache_breakpoint'),
      ),
    ).toEqual([false, true, false]);
  });
});

describe('OpenRouter', () => {
  const text = { type: 'reasoning.text', format: 'f', index: 0 };
  const sealed = { type: 'reasoning.encrypted', data: 'D', id: 'c1' };
  const details = [{ ...text, text: 'Let me look.', signature: 'S' }, sealed];
  const tool_calls = [{ index: 0, ...chatCall('c1') }];
  const pieces = [
    { ...text, text: 'Let me', signature: '' },
    { ...text, text: ' look.' },
    { ...text, signature: 'S' },
    sealed,
  ];

  it.each([
    [
      'whole',
      { body: chat({ tool_calls, reasoning_details: details }, 'tool_calls') },
    ],
    [
      'in pieces',
      {
        pieces: events(
          ...chatChunks(
            [
              ...pieces.map((piece) => ({ reasoning_details: [piece] })),
              { tool_calls },
            ],
            'tool_calls',
          ),
        ),
      },
    ],
  ])('gets back reasoning_details that came %s', async (_, answer) => {
    const { models, requests } = await serveAnswers([
      answer,
      enforcing(({ messages }) => messages[2].reasoning_details, OK),
    ]);
    const reply = await ask(models, 'compatible:m', { tools: 'offered' });
    expect(
      await ask(models, 'compatible:m', {
        tools: 'offered',
        messages: after(reply),
      }),
    ).toMatchObject({ text: 'ok' });
    expect(requests[1].body.messages[2].reasoning_details).toEqual(details);
  });
});

it.each([
  [
    {
      message: 'Provider returned error',
      metadata: { raw: '{"error":{"message":"Missing a signature."}}' },
    },
    'Missing a signature.',
  ],
  [
    {
      message: 'Provider returned error',
      metadata: { raw: 'Upstream says no' },
    },
    'Upstream says no',
  ],
  [
    {
      message:
        '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set',
    },
    'or set native_tools: false',
  ],
])('explains %j', async (error, shown) => {
  const { models } = await serveAnswers([{ status: 400, body: { error } }]);
  expect((await ask(models, 'compatible:m')).message).toContain(shown);
});

it("reads llama.cpp's context, not the one that the model was trained with", async () => {
  const { models } = await serve([], {
    '/v1/models': {
      data: [{ id: 'm', meta: { n_ctx: 8192, n_ctx_train: 131_072 } }],
    },
  });
  expect(await models.resolve({ name: 'compatible:m' })).toMatchObject({
    context_tokens: 8192,
  });
});

describe('tokens written to a cache', () => {
  const usage = {
    prompt_tokens: 100,
    completion_tokens: 30,
    prompt_tokens_details: { cached_tokens: 40, cache_write_tokens: 10 },
  };
  it.each([
    ['anthropic:claude-haiku-4-5', messages([{ type: 'text', text: 'ok' }])],
    ['openai:gpt-5', { ...OK, usage }],
    ['compatible:m', { ...OK, usage }],
  ])('are reported by %s', async (name, body) => {
    const { models } = await serve([body]);
    expect((await ask(models, name)).usage).toMatchObject({
      input_tokens: 100,
      cached_tokens: 40,
      cache_write_tokens: 10,
    });
  });
});

describe('arguments past a limit', () => {
  const deep = `${'{"a":'.repeat(8000)}1${'}'.repeat(8000)}`;
  const holding = (reply) => JSON.stringify(reply).replace('"INPUT"', deep);

  it.each([
    [
      'compatible:m',
      chat({ tool_calls: [chatCall('c', READ.name, deep)] }),
      'nested',
    ],
    [
      'compatible:m',
      chat({ tool_calls: [chatCall('c', READ.name, '{"'.repeat(300_000))] }),
      'longer',
    ],
    [
      'compatible:m',
      holding(chat({ tool_calls: [chatCall('c', READ.name, 'INPUT')] })),
      'nested',
    ],
    [
      'anthropic:claude-haiku-4-5',
      holding(
        messages([
          { type: 'tool_use', id: 'c', name: READ.name, input: 'INPUT' },
        ]),
      ),
      'nested',
    ],
    [
      'google:gemini-3.5-flash',
      holding(
        candidates([{ functionCall: { name: READ.name, args: 'INPUT' } }]),
      ),
      'nested',
    ],
    [
      'ollama:m',
      holding({
        model: 'm',
        done: true,
        message: {
          tool_calls: [{ function: { name: READ.name, arguments: 'INPUT' } }],
        },
      }),
      'nested',
    ],
  ])('from %s give way to a remark (%#)', async (name, body, remark) => {
    const { models } = await serve([body]);
    expect(
      (await ask(models, name, { tools: 'offered' })).tool_calls,
    ).toMatchObject([
      { name: READ.name, input: expect.stringContaining(remark) },
    ]);
  });
});
