import type { ThinkingMode } from '@inquest/contracts';
import type { Provider } from '../provider';
import { COMMON_EFFORT, thinkingTraits } from '../thinking';
import { generate, sdkSettings } from './generate';
import { bearer, lookUpJson } from './http';
import { readModelList } from './model-list';

export const openai: Provider = {
  name: 'openai',
  http: {
    url_variable: 'INQUEST_OPENAI_URL',
    default_url: 'https://api.openai.com/v1',
    key_variable: 'OPENAI_API_KEY',
    listModels: async ({ url, key }) =>
      readModelList(await lookUpJson(`${url}/models`, bearer(key))),
  },
  known_models: ['gpt-5.5', 'gpt-5.4-mini'],
  model_pattern: /^(gpt-\d|o\d)/,
  defaults: { context_tokens: 128_000 },

  describe: (choice) => thinkingTraits(choice, reasons(choice.model)),

  async send(call) {
    const { createOpenAI } = await import('@ai-sdk/openai');
    const { model, binding } = call;
    const sdk = createOpenAI(sdkSettings(call.connection));
    const thinking = binding.thinking_tokens > 0 && {
      forceReasoning: true,
      reasoningEffort: effort(model, binding.thinking_mode),
    };
    return generate(
      needsResponses(model) ? sdk.responses(model) : sdk.chat(model),
      call,
      { providerOptions: { openai: { store: false, ...thinking } } },
    );
  },
};

/** 504 for `gpt-5.4-mini`, and 0 outside the GPT line. */
function generation(model: string): number {
  const [, major = 0, minor = 0] = /^gpt-(\d+)(?:\.(\d+))?/.exec(model) ?? [];
  return Number(major) * 100 + Number(minor);
}

const reasons = (model: string) =>
  /^o\d/.test(model) || (generation(model) >= 500 && !model.includes('-chat'));

/** Chat completions lack these models, and from 5.4 refuse tools together with an effort. */
const needsResponses = (model: string) =>
  generation(model) >= 504 || /-(pro|codex)\b/.test(model);

const effort = (model: string, mode: ThinkingMode) =>
  mode === 'max' && generation(model) >= 502 ? 'xhigh' : COMMON_EFFORT[mode];
