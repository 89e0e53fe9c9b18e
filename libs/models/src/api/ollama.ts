import type { ModelMessage, ToolCall } from '@inquest/contracts';
import { z } from 'zod';
import { Fault } from '../faults/fault';
import type { Choice, Provider, ProviderCall, Traits } from '../provider';
import { COMMON_EFFORT, thinkingTraits } from '../thinking';
import { reportedUsage } from '../usage';
import { bearer, lookUpJson, requestJson } from './http';
import { inputObject, readCall } from './tools';

/** Ollama allocates the whole context at once, so a larger one is the user's choice. */
const CONTEXT_TOKENS = 32_768;
const TAKES_LEVELS = /gpt-oss/;

const Tags = z.object({ models: z.array(z.object({ name: z.string() })) });

const Shown = z.object({
  capabilities: z.array(z.string()).default(['tools']),
  model_info: z.record(z.string(), z.unknown()).default({}),
});

const Chat = z.object({
  model: z.string(),
  message: z.object({
    content: z.string().default(''),
    thinking: z.string().optional(),
    tool_calls: z
      .array(
        z.object({
          id: z.string().optional(),
          function: z.object({ name: z.string(), arguments: z.unknown() }),
        }),
      )
      .nullish(),
  }),
  done: z.boolean(),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().optional(),
});

/** Uses `/api/chat`: Ollama's `/v1` ignores the context size and silently cuts a long prompt. */
export const ollama: Provider = {
  name: 'ollama',
  http: {
    url_variable: 'OLLAMA_HOST',
    completeUrl,
    async listModels({ url, key }) {
      const json = await lookUpJson(`${url}/api/tags`, bearer(key));
      return Tags.parse(json).models.map(({ name }) => ({ id: name }));
    },
  },
  model_pattern:
    /^(llama|codellama|qwen|gemma|mistral|devstral|phi|deepseek-r1|gpt-oss)/,
  defaults: { context_tokens: CONTEXT_TOKENS, concurrency: 1, local: true },
  describe,

  async send(call) {
    const { connection, signal, wire } = call;
    const json = await requestJson(`${connection.url}/api/chat`, {
      headers: bearer(connection.key),
      body: JSON.stringify(chatRequest(call)),
      signal,
      wire,
    });
    const { message, ...chat } = Chat.parse(json);
    if (!chat.done) {
      throw new Fault({ cause: 'server_error', detail: 'unfinished reply' });
    }
    const tool_calls: ToolCall[] = [];
    for (const { id, function: called } of message.tool_calls ?? []) {
      const call = { id, name: called.name, input: called.arguments };
      tool_calls.push(readCall(call, tool_calls));
    }
    return {
      kind: 'reply',
      text: message.content,
      tool_calls,
      cut_off: chat.done_reason === 'length',
      usage: reportedUsage({
        input_tokens: chat.prompt_eval_count,
        output_tokens: chat.eval_count,
      }),
      model: chat.model,
      ...(tool_calls.length > 0 &&
        message.thinking && { replay: message.thinking }),
      warnings: [],
    };
  },
};

/** As Ollama reads OLLAMA_HOST: without a scheme, the host and the port are both optional. */
function completeUrl(typed: string): string {
  const address = typed.replace(/\/(v1|api)\/?$/, '');
  if (address.includes('://')) return address;
  const [, host, port = ':11434', path = ''] =
    /^(.*?)(:\d+)?(\/.*)?$/.exec(address) ?? [];
  return `http://${host || '127.0.0.1'}${port}${path}`;
}

async function describe(choice: Choice): Promise<Traits> {
  const { connection, model, thinking_mode } = choice;
  const { url, key } = connection;
  const { capabilities, model_info } = await lookUpJson(
    `${url}/api/show`,
    bearer(key),
    { model },
  )
    .then((json) => Shown.parse(json))
    .catch(() => Shown.parse({}));
  const architecture = String(model_info['general.architecture']);
  const trained_tokens = Number(model_info[`${architecture}.context_length`]);
  const traits = {
    context_tokens: Math.min(CONTEXT_TOKENS, trained_tokens || Infinity),
    native_tools: capabilities.includes('tools'),
    ...thinkingTraits(choice, capabilities.includes('thinking')),
  };
  // Other models' thinking is only on or off.
  return thinking_mode === 'minimal' && !TAKES_LEVELS.test(model)
    ? { ...traits, thinking_tokens: 0 }
    : traits;
}

function chatRequest({ model, binding, request }: ProviderCall) {
  const thinks = binding.thinking_tokens > 0;
  return {
    model,
    messages: [
      { role: 'system', content: request.system },
      ...request.messages.map(toMessage),
    ],
    // Ollama has no tool choice, and takes calls in the history without their tools.
    ...(request.tools === 'offered' && {
      tools: request.tool_definitions.map((tool) => ({
        type: 'function',
        function: tool,
      })),
    }),
    think:
      thinks && TAKES_LEVELS.test(model)
        ? COMMON_EFFORT[binding.thinking_mode]
        : thinks,
    stream: false,
    truncate: false,
    shift: false,
    options: {
      num_ctx: binding.context_tokens,
      num_predict: request.max_output_tokens + binding.thinking_tokens,
    },
  };
}

function toMessage(message: ModelMessage) {
  const { role, text: content } = message;
  switch (role) {
    case 'user':
      return { role, content };
    case 'tool': {
      const { name: tool_name, call_id: tool_call_id } = message;
      return { role, content, tool_name, tool_call_id };
    }
    case 'assistant': {
      const tool_calls = message.tool_calls.map((call) => ({
        id: call.id,
        function: { name: call.name, arguments: inputObject(call) },
      }));
      return { role, content, thinking: message.replay, tool_calls };
    }
  }
}
