import { z } from 'zod';
import type { Provider, ProviderCall } from '../provider';
import { COMMON_EFFORT, thinkingTraits } from '../thinking';
import { generate, sdkSettings } from './generate';
import { lookUpJson } from './http';

const NO_THINKING = /^(gemma|gemini-(1\.|2\.0))/;

const ModelList = z.object({
  models: z.array(
    z.object({ name: z.string(), inputTokenLimit: z.int().optional() }),
  ),
});

export const google: Provider = {
  name: 'google',
  http: {
    url_variable: 'INQUEST_GOOGLE_URL',
    default_url: 'https://generativelanguage.googleapis.com/v1beta',
    key_variable: 'GEMINI_API_KEY',
    async listModels({ url, key = '' }) {
      const headers = { 'x-goog-api-key': key };
      const json = await lookUpJson(`${url}/models?pageSize=1000`, headers);
      return ModelList.parse(json).models.map((model) => ({
        id: model.name.replace(/^models\//, ''),
        context_tokens: model.inputTokenLimit,
      }));
    },
  },
  known_models: ['gemini-flash-latest', 'gemini-pro-latest'],
  model_pattern: /^gemini-/,
  defaults: { context_tokens: 1_000_000 },

  describe: (choice) => thinkingTraits(choice, !NO_THINKING.test(choice.model)),

  async send(call) {
    const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
    let answered_by = call.model;
    const settings = sdkSettings(call.connection, (key, value) => {
      // The SDK does not report which model an alias led to.
      if (key === 'modelVersion') answered_by = String(value);
      // Given this token, the SDK would send more requests, unseen by the ledger.
      return key === 'continuationToken' ? undefined : value;
    });
    const model = createGoogleGenerativeAI(settings)(call.model);
    const reply = await generate(model, call, {
      providerOptions: { google: { thinkingConfig: thinkingConfig(call) } },
    });
    return { ...reply, model: answered_by };
  },
};

function thinkingConfig({ model, binding }: ProviderCall) {
  if (binding.thinking_tokens === 0) return undefined;
  if (model.startsWith('gemini-2.')) {
    return { thinkingBudget: binding.thinking_tokens };
  }
  const level = COMMON_EFFORT[binding.thinking_mode];
  const lacks_level = level === 'medium' && model.startsWith('gemini-3-pro');
  return { thinkingLevel: lacks_level ? 'low' : level };
}
