import type {
  LanguageModelV3Content,
  LanguageModelV3GenerateResult,
  LanguageModelV3Usage,
  SharedV3ProviderOptions,
} from '@ai-sdk/provider';
import type { ModelReply, TokenUsage } from '@inquest/contracts';
import { isObject } from '@inquest/prelude';
import { Fault } from '../faults/fault';
import type { ProviderCall } from '../provider';
import { reportedUsage } from '../usage';
import { readCalls } from './calls';
import type { Replay } from './prompt';

/** Gemini's and Bedrock's ways of saying that the model wrote a call that cannot be passed on. */
const BAD_CALL = /^(MALFORMED_|UNEXPECTED_TOOL_CALL|TOO_MANY_TOOL_CALLS)/i;

/** The SDK's result as the journal keeps it. */
export function readResult(
  result: LanguageModelV3GenerateResult,
  call: ProviderCall,
  turn_options: SharedV3ProviderOptions | undefined,
): ModelReply {
  const usage = readUsage(result.usage);
  const { unified, raw = '' } = result.finishReason;
  if (unified === 'content-filter') {
    throw new Fault({ cause: 'refused', detail: raw, usage });
  }
  if (BAD_CALL.test(raw)) {
    throw new Fault({ cause: 'malformed_reply', detail: raw, usage });
  }
  if (unified === 'error' || raw === 'error') {
    throw new Fault({ cause: 'server_error', detail: raw, usage });
  }
  const { text, tool_calls, replay } = readContent(result.content, call);
  if (turn_options) replay.push({ type: 'turn', options: turn_options });
  // Beside tool calls, providers want all their thoughts back. DeepSeek, which signs none, wants them always.
  const has_replay = replay.some(({ type, options }) =>
    tool_calls.length > 0
      ? type === 'reasoning' || options
      : type === 'reasoning' && !options && call.request.tools !== 'none',
  );
  return {
    kind: 'reply',
    text,
    tool_calls,
    ...(has_replay && { replay }),
    cut_off: unified === 'length' || raw === 'model_context_window_exceeded',
    usage,
    model: result.response?.modelId || call.model,
    warnings: result.warnings.flatMap((warning) =>
      warning.type === 'other' ? warning.message : (warning.details ?? []),
    ),
  };
}

function readContent(
  content: LanguageModelV3Content[],
  { request }: ProviderCall,
) {
  const called = content.filter((part) => part.type === 'tool-call');
  const tool_calls = readCalls(
    called.map(({ toolCallId: id, toolName: name, input }) => ({
      id,
      name,
      input,
    })),
    request,
  );
  let text = '';
  let calls_seen = 0;
  const replay: Replay = [];
  for (const part of content) {
    const options = part.providerMetadata;
    if (part.type === 'reasoning') {
      replay.push({ type: part.type, text: part.text, options });
    } else if (part.type === 'text') {
      text += part.text;
      replay.push({ type: part.type, options });
    } else if (part.type === 'tool-call') {
      const call_id = tool_calls[calls_seen++]?.id;
      if (call_id) replay.push({ type: part.type, call_id, options });
    }
  }
  return { text, tool_calls, replay };
}

function readUsage(usage: LanguageModelV3Usage): TokenUsage | null {
  const { inputTokens, outputTokens, raw } = usage;
  // Some compatible servers count reasoning in the total alone.
  const beyond_input = Number(raw?.total_tokens) - (inputTokens.total ?? 0);
  // The compatible SDK leaves OpenRouter's count of written tokens out.
  const details = raw?.prompt_tokens_details;
  const written = isObject(details) ? Number(details.cache_write_tokens) : 0;
  return reportedUsage({
    input_tokens: inputTokens.total,
    output_tokens: Math.max(outputTokens.total ?? 0, beyond_input || 0),
    cached_tokens: inputTokens.cacheRead,
    cache_write_tokens: inputTokens.cacheWrite ?? written,
    reasoning_tokens: outputTokens.reasoning,
  });
}
