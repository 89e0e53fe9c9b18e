import type { LanguageModelV3Message } from '@ai-sdk/provider';
import type { ModelRequest } from '@inquest/contracts';
import type { Provider, ProviderCall } from '../provider';
import { COMMON_EFFORT, thinkingTraits } from '../thinking';
import { generate, sdkSettings } from './generate';
import { lookUpJson } from './http';
import { readModelList } from './model-list';
import { toPrompt } from './prompt';

const NO_THINKING = /claude-(instant|2|3-(?!7))/;
/** From 4.6 on, a model takes an effort; earlier ones, and other makers', take a budget. */
const ADAPTIVE = /claude-[a-z]+-(4-[6-9]\b|[5-9])/;

export const anthropic: Provider = {
  name: 'anthropic',
  http: {
    url_variable: 'INQUEST_ANTHROPIC_URL',
    default_url: 'https://api.anthropic.com/v1',
    key_variable: 'ANTHROPIC_API_KEY',
    async listModels({ url, key = '' }) {
      const headers = { 'x-api-key': key, 'anthropic-version': '2023-06-01' };
      const json = await lookUpJson(`${url}/models?limit=1000`, headers);
      return readModelList(json);
    },
  },
  known_models: ['claude-sonnet-5', 'claude-opus-5', 'claude-haiku-4-5'],
  model_pattern: /^claude-/,
  defaults: { context_tokens: 200_000 },

  describe: (choice) => thinkingTraits(choice, !NO_THINKING.test(choice.model)),

  async send(call) {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    const sdk = createAnthropic(sdkSettings(call.connection));
    return generate(sdk(call.model), call, {
      prompt: cachedPrompt(call.request),
      ...thinkingOptions(call),
    });
  },
};

function thinkingOptions({ model, binding, request }: ProviderCall) {
  const { thinking_tokens, thinking_mode } = binding;
  if (thinking_tokens === 0) return {};
  if (ADAPTIVE.test(model)) {
    const effort =
      thinking_mode === 'max' ? 'max' : COMMON_EFFORT[thinking_mode];
    const thinking = { type: 'adaptive' };
    return { providerOptions: { anthropic: { thinking, effort } } };
  }
  const thinking = { type: 'enabled', budgetTokens: thinking_tokens };
  // The SDK adds a budget to the limit by itself.
  const maxOutputTokens = request.max_output_tokens;
  return { maxOutputTokens, providerOptions: { anthropic: { thinking } } };
}

/** Anthropic caches only up to a mark: the system prompt, and a history that will grow. */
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
