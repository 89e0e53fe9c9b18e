import type { Provider } from '../provider';
import { COMMON_EFFORT, thinkingTraits } from '../thinking';
import { generate, sdkSettings } from './generate';
import { bearer, lookUpJson } from './http';
import { readModelList } from './model-list';

/** Any server that speaks OpenAI's chat completions. */
export const compatible: Provider = {
  name: 'compatible',
  http: {
    url_variable: 'INQUEST_COMPATIBLE_URL',
    key_variable: 'INQUEST_COMPATIBLE_KEY',
    completeUrl: (typed) => typed.replace(/^(\w+:\/\/[^/]+)\/*$/, '$1/v1'),
    listModels: async ({ url, key }) =>
      readModelList(await lookUpJson(`${url}/models`, bearer(key))),
    unlisted_models: true,
  },
  defaults: { context_tokens: 128_000 },

  // Some servers reject `reasoning_effort`, so it is sent only when the file asks.
  describe: (choice) => thinkingTraits(choice, false),

  async send(exchange) {
    const { createOpenAICompatible } =
      await import('@ai-sdk/openai-compatible');
    const { thinking_tokens, thinking_mode } = exchange.binding;
    const sdk = createOpenAICompatible({
      // The SDK files Gemini's thought signatures under this name, and returns only `google`'s.
      name: 'google',
      ...sdkSettings(exchange, mend),
    });
    const reasoningEffort =
      thinking_tokens > 0 ? COMMON_EFFORT[thinking_mode] : undefined;
    return generate(sdk.chatModel(exchange.model), exchange, {
      providerOptions: { openaiCompatible: { reasoningEffort } },
    });
  },
};

function mend(key: string, value: unknown): unknown {
  // The SDK would send this back as `reasoning_content`, which such servers may reject.
  if (key === 'reasoning') return undefined;
  // Some servers give a call's arguments as an object.
  if (key === 'arguments' && typeof value !== 'string') {
    return JSON.stringify(value ?? {});
  }
  return value;
}
