import { afterEach, describe, expect, it } from '@jest/globals';
import { after, ask, KEY, PROMPT, serve, stopProviders } from '../test-bench';
import {
  candidates,
  chat,
  chatCall,
  messages,
  native,
  READ,
  responses,
  saying,
  USAGE,
} from './test-replies';

afterEach(stopProviders);

const bearer = { authorization: `Bearer ${KEY}` };
const PROTOCOLS = [
  {
    name: 'compatible:m',
    path: '/v1/chat/completions',
    headers: bearer,
    text: chat({ content: 'ok' }),
    cut: chat({ content: 'o' }, 'length'),
    calling: chat(
      {
        tool_calls: [
          {
            ...chatCall(undefined),
            extra_content: { google: { thought_signature: 'SIGNED' } },
          },
        ],
      },
      'tool_calls',
    ),
    withdrawn: { tool_choice: 'none', tools: [{}] },
  },
  {
    name: 'openai:gpt-5',
    path: '/v1/chat/completions',
    headers: bearer,
    text: chat({ content: 'ok' }),
    cut: chat({ content: '' }, 'length'),
    calling: chat({ tool_calls: [chatCall('SIGNED')] }, 'tool_calls'),
    withdrawn: { tool_choice: 'none', tools: [{}] },
  },
  {
    name: 'openai:gpt-5.5',
    path: '/v1/responses',
    headers: bearer,
    text: responses([saying('ok')]),
    cut: responses([saying('o')], 'max_output_tokens'),
    calling: responses([
      {
        type: 'reasoning',
        id: 'rs_1',
        encrypted_content: 'SIGNED',
        summary: [],
      },
      {
        type: 'function_call',
        id: 'fc_1',
        call_id: 'c1',
        name: READ.name,
        arguments: '{"path":"a.py"}',
      },
    ]),
    withdrawn: { tool_choice: 'none', tools: [{}], store: false },
  },
  {
    name: 'anthropic:claude-haiku-4-5',
    path: '/v1/messages',
    headers: { 'x-api-key': KEY },
    text: messages([{ type: 'text', text: 'ok' }]),
    cut: messages(
      [{ type: 'text', text: 'o' }],
      'model_context_window_exceeded',
    ),
    calling: messages(
      [
        { type: 'thinking', thinking: 'hm', signature: 'SIGNED' },
        { type: 'tool_use', id: 'toolu_1', ...READ },
      ],
      'tool_use',
    ),
    withdrawn: {
      tool_choice: { type: 'none' },
      tools: [{}],
      messages: [
        {},
        {
          content: [{ type: 'thinking', thinking: 'hm' }, { type: 'tool_use' }],
        },
        {},
      ],
    },
  },
  {
    name: 'google:gemini-3.5-flash',
    path: '/v1beta/models/gemini-3.5-flash:streamGenerateContent',
    headers: { 'x-goog-api-key': KEY },
    text: candidates([{ text: 'ok' }]),
    cut: candidates([{ text: 'o' }], 'CONTINUATION', {
      continuationToken: 'more',
    }),
    calling: candidates([
      {
        functionCall: { name: READ.name, args: READ.input },
        thoughtSignature: 'SIGNED',
      },
    ]),
    withdrawn: {
      toolConfig: { functionCallingConfig: { mode: 'NONE' } },
      tools: [{ functionDeclarations: [{}] }],
    },
  },
  {
    name: 'ollama:qwen3:8b',
    path: '/api/chat',
    headers: {},
    usage: { input_tokens: 100, output_tokens: 30 },
    text: native({ content: 'ok' }),
    cut: native({ content: 'o' }, 'length'),
    calling: native({
      thinking: 'SIGNED',
      tool_calls: [{ function: { name: READ.name, arguments: READ.input } }],
    }),
    withdrawn: expect.not.objectContaining({ tools: expect.anything() }),
  },
];

describe.each(PROTOCOLS)('$name', (protocol) => {
  it('answers, with usage as totals', async () => {
    const { models, requests } = await serve([protocol.text]);
    expect(await ask(models, protocol.name)).toMatchObject({
      kind: 'reply',
      text: 'ok',
      cut_off: false,
      model: 'real',
      usage: protocol.usage ?? USAGE,
      warnings: [],
    });
    expect(requests).toMatchObject([
      { path: protocol.path, headers: protocol.headers },
    ]);
    const sent = JSON.stringify(requests[0].body);
    expect(sent).toContain(PROMPT);
    expect(sent).toContain('You are the solver.');
    expect(sent).not.toContain('deep_read_file');
  });

  it('marks a reply that was cut off, and asks for no more', async () => {
    const { models, requests } = await serve([protocol.cut, protocol.text]);
    expect(await ask(models, protocol.name)).toMatchObject({ cut_off: true });
    expect(requests).toHaveLength(1);
  });

  it('calls a tool, then returns its signature in a turn without tools', async () => {
    const { models, requests } = await serve([protocol.calling, protocol.text]);
    const reply = await ask(models, protocol.name, { tools: 'offered' });
    expect(reply.tool_calls).toEqual([
      { id: expect.stringMatching(/^\w+$/), ...READ },
    ]);
    expect(JSON.stringify(requests[0].body)).toContain('deep_read_file');

    const last = await ask(models, protocol.name, {
      tools: 'withdrawn',
      messages: after(reply),
    });
    expect(last).toMatchObject({ text: 'ok', warnings: [] });
    expect(requests[1].body).toMatchObject(protocol.withdrawn);
    expect(JSON.stringify(requests[1].body)).toMatch(/SIGNED.*THE FILE/);
  });
});

describe('thinking', () => {
  const show = { '/api/show': { capabilities: ['tools', 'thinking'] } };
  const config = (maxOutputTokens, thinkingConfig) => ({
    generationConfig: { maxOutputTokens, thinkingConfig },
  });

  it.each([
    [
      'openai:gpt-5',
      { reasoning_effort: 'low', max_completion_tokens: 2024 },
      { reasoning_effort: 'high', max_completion_tokens: 25_576 },
    ],
    [
      'openai:gpt-5.5',
      { reasoning: { effort: 'low' }, max_output_tokens: 2024 },
      { reasoning: { effort: 'xhigh' } },
    ],
    [
      'anthropic:claude-haiku-4-5',
      { thinking: { budget_tokens: 1024 }, max_tokens: 2024 },
      { thinking: { budget_tokens: 24_576 }, max_tokens: 25_576 },
    ],
    [
      'anthropic:claude-sonnet-5',
      {
        thinking: { type: 'adaptive' },
        output_config: { effort: 'low' },
        max_tokens: 2024,
      },
      { output_config: { effort: 'max' } },
    ],
    [
      'google:gemini-2.5-pro',
      config(2024, { thinkingBudget: 1024 }),
      config(25_576, { thinkingBudget: 24_576 }),
    ],
    [
      'google:gemini-3.5-flash',
      config(2024, { thinkingLevel: 'low' }),
      config(25_576, { thinkingLevel: 'high' }),
    ],
    [
      'ollama:qwen3',
      { think: false, options: { num_predict: 1000 } },
      { think: true, options: { num_predict: 9192 } },
    ],
    ['ollama:gpt-oss', { think: 'low' }, { think: 'high' }],
  ])(
    '%s differs between minimal and max, on top of the output limit',
    async (name, minimal, max) => {
      const { models, requests } = await serve([{}], show);
      await ask(models, name, {}, 'minimal');
      await ask(models, name, {}, 'max');
      expect(requests).toMatchObject([{ body: minimal }, { body: max }]);
    },
  );

  it.each([
    'compatible:m',
    'openai:gpt-4.1',
    'anthropic:claude-3-haiku-20240307',
    'google:gemini-2.0-flash',
    'ollama:llama3',
  ])('%s warns that it has no control, and reserves nothing', async (name) => {
    const { models, requests } = await serve([{}]);
    expect(await models.resolve({ name, thinking_mode: 'max' })).toMatchObject({
      thinking_tokens: 0,
      warnings: [expect.stringContaining('no thinking control')],
    });
    await ask(models, name, {}, 'max');
    expect(JSON.stringify(requests[0].body)).not.toMatch(/reasoning|thinking/);
  });
});

describe('untidy replies', () => {
  it('passes on bad calls as written, each with an id of its own', async () => {
    const tool_calls = [
      chatCall('a', 'run_shell', '{"command":"ls"}'),
      chatCall('a', READ.name, '{"path":"a.'),
      chatCall('', 'deep_list_files', ''),
      chatCall('b', READ.name, READ.input),
    ];
    const { models, requests } = await serve([
      chat({ tool_calls, reasoning: 'hm' }),
    ]);
    const reply = await ask(models, 'compatible:m', { tools: 'offered' });
    expect(reply.tool_calls).toMatchObject([
      { name: 'run_shell', input: { command: 'ls' } },
      { input: '{"path":"a.' },
      { input: {} },
      READ,
    ]);
    expect(new Set(reply.tool_calls.map(({ id }) => id)).size).toBe(4);

    await ask(models, 'compatible:m', {
      tools: 'offered',
      messages: after(reply),
    });
    const turn = requests[1].body.messages[2];
    expect(JSON.parse(turn.tool_calls[1].function.arguments)).toEqual({
      invalid_input: '{"path":"a.',
    });
    expect(turn.reasoning_content).toBeUndefined();
  });

  it.each([
    [undefined, null],
    [{ prompt_tokens: 9 }, null],
    [{ prompt_tokens: 0, completion_tokens: 0 }, null],
    [
      { prompt_tokens: 9, completion_tokens: 2, total_tokens: 20 },
      { input_tokens: 9, output_tokens: 11 },
    ],
  ])('reads the usage %j as %j', async (usage, expected) => {
    const { models } = await serve([
      chat({ content: 'ok' }, 'stop', { usage }),
    ]);
    expect((await ask(models, 'compatible:m')).usage).toEqual(expected);
  });

  it.each([
    ['openai:gpt-5', chat({ content: '' }, 'content_filter')],
    ['anthropic:claude-haiku-4-5', messages([], 'refusal')],
    ['google:gemini-3.5-flash', candidates([], 'RECITATION')],
  ])('charges for a refusal by %s', async (name, body) => {
    const { models } = await serve([body]);
    expect(await ask(models, name)).toMatchObject({
      cause: 'refused',
      unserved: false,
      usage: USAGE,
    });
  });

  it('never sends Anthropic an empty turn', async () => {
    const { models, requests } = await serve([messages([])]);
    const reply = await ask(models, 'anthropic:claude-haiku-4-5');
    await ask(models, 'anthropic:claude-haiku-4-5', {
      messages: [...after(reply), { role: 'user', text: 'Again.' }],
    });
    expect(requests[1].body.messages[1].content).toEqual([
      { type: 'text', text: '(no answer)' },
    ]);
  });
});

it("sizes Ollama's context by the model, and forbids cutting the prompt", async () => {
  const model_info = {
    'general.architecture': 'llama',
    'llama.context_length': 8192,
  };
  const { models, requests } = await serve([native({})], {
    '/api/show': { capabilities: ['completion'], model_info },
  });
  expect(
    await models.resolve({ name: 'ollama:llama3:8b', thinking_mode: 'low' }),
  ).toMatchObject({
    context_tokens: 8192,
    native_tools: false,
    local: true,
    concurrency: 1,
  });
  await ask(models, 'ollama:llama3:8b');
  expect(requests[0].body).toMatchObject({
    model: 'llama3:8b',
    truncate: false,
    shift: false,
    options: { num_ctx: 8192 },
  });
});
