// Whole replies, as each provider words them.

export const READ = { name: 'deep_read_file', input: { path: 'a.py' } };

export const USAGE = {
  input_tokens: 100,
  output_tokens: 30,
  cached_tokens: 40,
};

export const chat = (message: object, finish_reason = 'stop', rest = {}) => ({
  model: 'real',
  choices: [
    { index: 0, message: { role: 'assistant', ...message }, finish_reason },
  ],
  usage: {
    prompt_tokens: 100,
    completion_tokens: 30,
    prompt_tokens_details: { cached_tokens: 40 },
    completion_tokens_details: { reasoning_tokens: 10 },
  },
  ...rest,
});

export const chatCall = (
  id: string | undefined,
  name = READ.name,
  input: unknown = '{"path":"a.py"}',
) => ({
  id,
  type: 'function',
  function: { name, arguments: input },
});

export const responses = (output: object[], reason?: string) => ({
  id: 'resp_1',
  model: 'real',
  output,
  incomplete_details: reason && { reason },
  usage: {
    input_tokens: 100,
    output_tokens: 30,
    input_tokens_details: { cached_tokens: 40 },
  },
});

export const saying = (text: string) => ({
  type: 'message',
  role: 'assistant',
  id: 'msg_1',
  content: [{ type: 'output_text', text, annotations: [] }],
});

export const messages = (content: object[], stop_reason = 'end_turn') => ({
  type: 'message',
  model: 'real',
  content,
  stop_reason,
  usage: {
    input_tokens: 50,
    cache_read_input_tokens: 40,
    cache_creation_input_tokens: 10,
    output_tokens: 30,
  },
});

export const candidates = (
  parts: object[],
  finishReason = 'STOP',
  rest = {},
) => ({
  modelVersion: 'real',
  candidates: [{ content: { role: 'model', parts }, finishReason, ...rest }],
  usageMetadata: {
    promptTokenCount: 100,
    cachedContentTokenCount: 40,
    candidatesTokenCount: 20,
    thoughtsTokenCount: 10,
  },
});

export const native = (message: object, done_reason = 'stop') => ({
  model: 'real',
  message: { role: 'assistant', content: '', ...message },
  done: true,
  done_reason,
  prompt_eval_count: 100,
  eval_count: 30,
});

/** Anthropic's events for these blocks, each given as its opening and then its deltas. */
export const messageEvents = (blocks: object[][], stop_reason = 'end_turn') => [
  {
    type: 'message_start',
    message: {
      model: 'real',
      usage: { ...messages([]).usage, output_tokens: 1 },
    },
  },
  ...blocks.flatMap(([content_block, ...deltas], index) => [
    { type: 'content_block_start', index, content_block },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ]),
  {
    type: 'message_delta',
    delta: { stop_reason },
    usage: { output_tokens: 30 },
  },
  { type: 'message_stop' },
];

/** A chat completion's chunks for these deltas, with the usage last. */
export const chatChunks = (deltas: object[], finish_reason = 'stop') => [
  ...deltas.map((delta) => ({ model: 'real', choices: [{ index: 0, delta }] })),
  { choices: [{ index: 0, delta: {}, finish_reason }] },
  { choices: [], usage: chat({}).usage },
];
