import type { LanguageModelV3 } from '@ai-sdk/provider';
import { z } from 'zod';
import type { Choice, Provider, ProviderCall } from '../provider';
import { COMMON_EFFORT, setsThinking, thinkingTraits } from '../thinking';
import { generate } from './generate';
import { lookUpJson } from './http';
import { sdkSettings } from './sdk-fetch';

const NO_THINKING = /^(gemma|gemini-(1\.|2\.0))/;

const ModelList = z.object({
  models: z.array(
    z.object({ name: z.string(), inputTokenLimit: z.int().optional() }),
  ),
});

export const geminiTraits = (choice: Choice) =>
  thinkingTraits(choice, !NO_THINKING.test(choice.model));

export const google: Provider = {
  name: 'google',
  http: {
    url_variable: 'INQUEST_GOOGLE_URL',
    default_url: 'https://generativelanguage.googleapis.com/v1beta',
    key_variable: 'GEMINI_API_KEY',
    async listModels(connection) {
      const json = await lookUpJson(connection, '/models?pageSize=1000', {
        'x-goog-api-key': connection.key ?? '',
      });
      return ModelList.parse(json).models.map((model) => ({
        id: model.name.replace(/^models\//, ''),
        context_tokens: model.inputTokenLimit,
      }));
    },
  },
  known_models: ['gemini-flash-latest', 'gemini-pro-latest'],
  model_pattern: /^gemini-/,
  defaults: { context_tokens: 1_000_000 },

  describe: geminiTraits,

  async send(call) {
    const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
    const sdk = createGoogleGenerativeAI(sdkSettings(call.connection));
    return askGemini(sdk(call.model), call);
  },
};

/** At Google's own address or on Vertex. */
export async function askGemini(model: LanguageModelV3, call: ProviderCall) {
  let answered_by = call.model;
  const reply = await generate(model, call, {
    providerOptions: { google: { thinkingConfig: thinkingConfig(call) } },
    mend(key, value) {
      // The SDK does not report which model an alias led to.
      if (key === 'modelVersion') answered_by = String(value);
      // Given this token, the SDK would ask for more, unseen by the ledger.
      return key === 'continuationToken' ? undefined : value;
    },
  });
  return { ...reply, model: answered_by };
}

function thinkingConfig(call: ProviderCall) {
  const { model, binding } = call;
  if (!setsThinking(call)) return undefined;
  if (model.startsWith('gemini-2.')) {
    return { thinkingBudget: binding.thinking_tokens };
  }
  const level = COMMON_EFFORT[binding.thinking_mode];
  const lacks_level = level === 'medium' && model.startsWith('gemini-3-pro');
  return { thinkingLevel: lacks_level ? 'low' : level };
}
