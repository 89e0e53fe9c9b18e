import type { LanguageModelV3 } from '@ai-sdk/provider';
import { LRUCache } from 'lru-cache';
import type { Provider, ProviderCall } from '../provider';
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

  async send(call) {
    const { thinking_tokens, thinking_mode } = call.binding;
    const reasoningEffort =
      thinking_tokens > 0 ? COMMON_EFFORT[thinking_mode] : undefined;
    return generate(await sdkModel(call), call, {
      providerOptions: { openaiCompatible: { reasoningEffort } },
    });
  },
};

/** Making one compiles the SDK's schemas, which costs more than a request does. */
const sdkModels = new LRUCache<string, LanguageModelV3>({ max: 100 });

async function sdkModel({
  connection,
  model,
}: ProviderCall): Promise<LanguageModelV3> {
  const key = JSON.stringify([connection.url, connection.key, model]);
  const known = sdkModels.get(key);
  if (known) return known;
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  const made = createOpenAICompatible({
    // The SDK files Gemini's thought signatures under this name, and returns only `google`'s.
    name: 'google',
    ...sdkSettings(connection, mend),
  }).chatModel(model);
  sdkModels.set(key, made);
  return made;
}

function mend(key: string, value: unknown): unknown {
  // The SDK would send this back as `reasoning_content`, which such servers may reject.
  if (key === 'reasoning') return undefined;
  // Some servers give a call's arguments as an object.
  if (key === 'arguments' && typeof value !== 'string') {
    return JSON.stringify(value ?? {});
  }
  return value;
}
