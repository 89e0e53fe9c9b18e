import type { ModelMessage } from '@inquest/contracts';
import { z } from 'zod';
import { brokenStream } from '../faults/fault';
import { patched } from '../json';
import type { Choice, Provider, ProviderCall, Traits } from '../provider';
import { COMMON_EFFORT, setsThinking, thinkingTraits } from '../thinking';
import { reportedUsage } from '../usage';
import { inputObject, readCalls } from './calls';
import { bearer, lookUpJson, request } from './http';
import { preferringStream } from './streaming';
import { joinTurns } from './turns';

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
    async listModels(connection) {
      const json = await lookUpJson(
        connection,
        '/api/tags',
        bearer(connection.key),
      );
      return Tags.parse(json).models.map(({ name }) => ({ id: name }));
    },
  },
  model_pattern:
    /^(llama|codellama|qwen|gemma|mistral|devstral|phi|deepseek-r1|gpt-oss)/,
  defaults: { context_tokens: CONTEXT_TOKENS, concurrency: 1, local: true },
  describe,

  async send(call) {
    const { connection, settings } = call;
    const { values } = await preferringStream(call, (stream) =>
      request(`${connection.url}/api/chat`, {
        ...call,
        headers: bearer(connection.key),
        body: JSON.stringify(
          patched({ ...chatRequest(call), stream }, settings.body ?? {}),
        ),
      }),
    );
    const chunks = values.map((value) => Chat.parse(value));
    const chat = chunks.at(-1);
    if (!chat?.done) throw brokenStream();
    const pieces = chunks.map(({ message }) => message);
    const calls = pieces
      .flatMap(({ tool_calls }) => tool_calls ?? [])
      .map(({ id, function: { name, arguments: input } }) => ({
        id,
        name,
        input,
      }));
    const thoughts = pieces.map(({ thinking }) => thinking).join('');
    return {
      kind: 'reply',
      text: pieces.map(({ content }) => content).join(''),
      tool_calls: readCalls(calls, call.request),
      cut_off: chat.done_reason === 'length',
      usage: reportedUsage({
        input_tokens: chat.prompt_eval_count,
        output_tokens: chat.eval_count,
      }),
      model: chat.model,
      ...(calls.length > 0 && thoughts && { replay: thoughts }),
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
  const { capabilities, model_info } = await lookUpJson(
    connection,
    '/api/show',
    bearer(connection.key),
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

function chatRequest(call: ProviderCall) {
  const { model, binding, request } = call;
  return {
    model,
    messages: [
      { role: 'system', content: request.system },
      ...joinTurns(request.messages, ['user']).map(toMessage),
    ],
    // Ollama has no tool choice, and takes calls in the history without their tools.
    ...(request.tools === 'offered' && {
      tools: request.tool_definitions.map((tool) => ({
        type: 'function',
        function: tool,
      })),
    }),
    think: think(call),
    truncate: false,
    shift: false,
    options: {
      num_ctx: binding.context_tokens,
      num_predict: request.max_output_tokens + binding.thinking_tokens,
    },
  };
}

function think(call: ProviderCall): boolean | string | undefined {
  if (call.settings.thinking === 'reserve') return undefined;
  return (
    setsThinking(call) &&
    (!TAKES_LEVELS.test(call.model) ||
      COMMON_EFFORT[call.binding.thinking_mode])
  );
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
      // A run may have begun with another provider's model.
      const thinking =
        typeof message.replay === 'string' ? message.replay : undefined;
      return { role, content, thinking, tool_calls };
    }
  }
}
