import type { JSONObject, LanguageModelV3Message } from '@ai-sdk/provider';
import type { ModelRequest } from '@inquest/contracts';
import type { Choice, Provider, ProviderCall } from '../provider';
import { COMMON_EFFORT, setsThinking, thinkingTraits } from '../thinking';
import { generate, type Generation } from './generate';
import { lookUpJson } from './http';
import { readModelList } from './model-list';
import { toPrompt } from './prompt';
import { sdkSettings } from './sdk-fetch';

const NO_THINKING = /claude-(instant|2|3-(?!7))/;
/** From 4.6 on, a model takes an effort; earlier ones, and other makers', take a budget. */
const ADAPTIVE = /claude-[a-z]+-(4-[6-9]\b|[5-9])/;
/** From these on, a thinking block is refused once anything before it has changed. */
const BINDS_THINKING =
  /claude-((fable|mythos)-5-[1-9]\b|[a-z]+-(5-[5-9]\b|[6-9]))/;

export const claudeTraits = (choice: Choice) =>
  thinkingTraits(choice, !NO_THINKING.test(choice.model));

export const anthropic: Provider = {
  name: 'anthropic',
  http: {
    url_variable: 'INQUEST_ANTHROPIC_URL',
    default_url: 'https://api.anthropic.com/v1',
    key_variable: 'ANTHROPIC_API_KEY',
    async listModels(connection) {
      const json = await lookUpJson(connection, '/models?limit=1000', {
        'x-api-key': connection.key ?? '',
        'anthropic-version': '2023-06-01',
      });
      return readModelList(json);
    },
  },
  known_models: ['claude-sonnet-5', 'claude-opus-5', 'claude-haiku-4-5'],
  model_pattern: /^claude-/,
  defaults: { context_tokens: 200_000 },

  describe: claudeTraits,

  async send(call) {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    const sdk = createAnthropic(sdkSettings(call.connection));
    return generate(sdk(call.model), call, claudeGeneration(call));
  },
};

/** What Claude is sent, at Anthropic or in a cloud. */
export function claudeGeneration(call: ProviderCall): Generation {
  const { request } = call;
  const options = thinkingOptions(call);
  return {
    prompt: cachedPrompt(request),
    // Without `toolStreaming`, the provider checks a call's JSON before it sends any.
    providerOptions: { anthropic: { ...options, toolStreaming: false } },
    // The SDK adds a budget to the limit by itself.
    ...(options.thinking?.type === 'enabled' && {
      maxOutputTokens: request.max_output_tokens,
    }),
  };
}

function thinkingOptions(call: ProviderCall): {
  thinking?: JSONObject;
  effort?: string;
} {
  const { thinking_tokens, thinking_mode } = call.binding;
  // A history is only changed to make it fit, and then its thoughts may go.
  const bound = BINDS_THINKING.test(call.model) && {
    blockBinding: { prefixMismatchBehavior: 'drop_block' },
  };
  if (!setsThinking(call)) return bound ? { thinking: bound } : {};
  if (!ADAPTIVE.test(call.model)) {
    return { thinking: { type: 'enabled', budgetTokens: thinking_tokens } };
  }
  return {
    thinking: { type: 'adaptive', ...bound },
    effort: thinking_mode === 'max' ? 'max' : COMMON_EFFORT[thinking_mode],
  };
}

/**
 * Anthropic caches only up to a mark: the system prompt, and a history that will grow.
 * Withdrawing the tools voids the history's cache, so a mark there would only pay for a write.
 */
function cachedPrompt(request: ModelRequest): LanguageModelV3Message[] {
  const providerOptions = {
    anthropic: { cacheControl: { type: 'ephemeral' } },
  };
  return toPrompt(request).map((message, index, { length }) =>
    message.role === 'system' ||
    (request.tools === 'offered' && index === length - 1)
      ? { ...message, providerOptions }
      : message,
  );
}
