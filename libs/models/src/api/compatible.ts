import type { JSONObject, LanguageModelV3 } from '@ai-sdk/provider';
import { LRUCache } from 'lru-cache';
import type { Provider, ProviderCall } from '../provider';
import { COMMON_EFFORT, uncontrolledTraits } from '../thinking';
import { generate } from './generate';
import { bearer, lookUpJson } from './http';
import { readModelList } from './model-list';
import { toPrompt } from './prompt';
import { joinDetails } from './reasoning-details';
import { sdkSettings } from './sdk-fetch';

/** Any server that speaks OpenAI's chat completions. */
export const compatible: Provider = {
  name: 'compatible',
  http: {
    url_variable: 'INQUEST_COMPATIBLE_URL',
    key_variable: 'INQUEST_COMPATIBLE_KEY',
    completeUrl: (typed) => typed.replace(/^(\w+:\/\/[^/]+)\/*$/, '$1/v1'),
    listModels: async (connection) =>
      readModelList(
        await lookUpJson(connection, '/models', bearer(connection.key)),
      ),
    unlisted_models: true,
  },
  defaults: { context_tokens: 128_000 },
  describe: uncontrolledTraits,

  async send(call) {
    const { binding, settings, request } = call;
    // Some servers reject `reasoning_effort`, so it is sent only when the file asks.
    const reasoningEffort =
      settings.thinking === true
        ? COMMON_EFFORT[binding.thinking_mode]
        : undefined;
    const details: unknown[] = [];
    return generate(await sdkModel(call), call, {
      prompt: toPrompt(request, ['user', 'tool']),
      providerOptions: { openaiCompatible: { reasoningEffort } },
      mend(key, value) {
        if (key === 'reasoning_details') details.push(value);
        return mend(key, value);
      },
      turnOptions() {
        const reasoning_details = joinDetails(details) as JSONObject[];
        if (reasoning_details.length === 0) return undefined;
        return { openaiCompatible: { reasoning_details } };
      },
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
    includeUsage: true,
    // Some servers stream unless they are told not to.
    transformRequestBody: (body) => ({ stream: false, ...body }),
    ...sdkSettings(connection),
  }).chatModel(model);
  sdkModels.set(key, made);
  return made;
}

function mend(key: string, value: unknown): unknown {
  // The SDK would send this back as `reasoning_content`, which such servers may reject.
  if (key === 'reasoning') return undefined;
  // Some servers give a call's arguments as an object.
  if (key === 'arguments' && typeof value !== 'string') {
    return value === null ? '' : JSON.stringify(value);
  }
  return value;
}
