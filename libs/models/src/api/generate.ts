import type {
  JSONSchema7,
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3Content,
  LanguageModelV3Usage,
} from '@ai-sdk/provider';
import type { ModelReply, TokenUsage, ToolCall } from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { Fault } from '../faults/fault';
import type { Connection, ProviderCall } from '../provider';
import { reportedUsage } from '../usage';
import { requestJson } from './http';
import { toPrompt, type Replay } from './prompt';
import { readCall } from './tools';

/** Rewrites one field of a reply before the SDK reads it. */
type Mend = (key: string, value: unknown) => unknown;

/** The SDK hands `fetch` only the signal of a call, which is each call's own. */
const wires = new WeakMap<AbortSignal, ProviderCall['wire']>();

/** Every setting is given, since the SDK would look for a missing one in `process.env`. */
export function sdkSettings(connection: Connection, mend?: Mend) {
  const fetch: typeof globalThis.fetch = async (url, init) => {
    const signal = present(init?.signal ?? undefined, "a request's signal");
    const json = await requestJson(url as string, {
      headers: Object.fromEntries(new Headers(init?.headers)),
      body: init?.body as string,
      signal,
      wire: wires.get(signal),
    });
    return new Response(JSON.stringify(json, mend));
  };
  return { baseURL: connection.url, apiKey: connection.key ?? '', fetch };
}

/** Calls the SDK's model directly: `generateText` adds retries and judges tool calls. */
export async function generate(
  model: LanguageModelV3,
  { request, binding, signal, wire }: ProviderCall,
  options: Partial<LanguageModelV3CallOptions>,
): Promise<ModelReply> {
  wires.set(signal, wire);
  const result = await model.doGenerate({
    prompt: toPrompt(request),
    maxOutputTokens: request.max_output_tokens + binding.thinking_tokens,
    abortSignal: signal,
    // Withdrawn tools stay declared, because the calls in the history refer to them.
    ...(request.tools !== 'none' && {
      tools: request.tool_definitions.map(({ parameters, ...tool }) => ({
        type: 'function',
        ...tool,
        inputSchema: parameters as JSONSchema7,
      })),
      toolChoice: { type: request.tools === 'offered' ? 'auto' : 'none' },
    }),
    ...options,
  });
  const usage = readUsage(result.usage);
  const { unified, raw } = result.finishReason;
  if (unified === 'content-filter') {
    throw new Fault({ cause: 'refused', detail: raw, usage });
  }
  if (unified === 'error' || raw === 'error') {
    throw new Fault({ cause: 'server_error', detail: raw, usage });
  }
  return {
    kind: 'reply',
    ...readContent(result.content),
    cut_off: unified === 'length',
    usage,
    model: result.response?.modelId || model.modelId,
    warnings: result.warnings.flatMap((warning) =>
      warning.type === 'other' ? warning.message : (warning.details ?? []),
    ),
  };
}

function readContent(content: LanguageModelV3Content[]) {
  let text = '';
  const tool_calls: ToolCall[] = [];
  const replay: Replay = [];
  for (const part of content) {
    const options = part.providerMetadata;
    if (part.type === 'reasoning') {
      replay.push({ type: part.type, text: part.text, options });
    } else if (part.type === 'text') {
      text += part.text;
      replay.push({ type: part.type, options });
    } else if (part.type === 'tool-call') {
      const { toolCallId: id, toolName: name, input } = part;
      const call = readCall({ id, name, input }, tool_calls);
      tool_calls.push(call);
      replay.push({ type: part.type, call_id: call.id, options });
    }
  }
  // Providers need thoughts back only in a turn that called tools.
  const needed =
    tool_calls.length > 0 &&
    replay.some(({ type, options }) => type === 'reasoning' || options);
  return { text, tool_calls, ...(needed && { replay }) };
}

function readUsage(usage: LanguageModelV3Usage): TokenUsage | null {
  const { inputTokens, outputTokens, raw } = usage;
  // Some compatible servers count reasoning in the total alone.
  const beyond_input = Number(raw?.total_tokens) - (inputTokens.total ?? 0);
  return reportedUsage({
    input_tokens: inputTokens.total,
    output_tokens: Math.max(outputTokens.total ?? 0, beyond_input || 0),
    cached_tokens: inputTokens.cacheRead,
    reasoning_tokens: outputTokens.reasoning,
  });
}
