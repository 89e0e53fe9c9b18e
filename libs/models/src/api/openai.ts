import type { ThinkingMode } from '@inquest/contracts';
import { createHash } from 'node:crypto';
import type { Choice, Provider, ProviderCall } from '../provider';
import { COMMON_EFFORT, setsThinking, thinkingTraits } from '../thinking';
import { generate } from './generate';
import { bearer, lookUpJson } from './http';
import { readModelList } from './model-list';
import { toPrompt } from './prompt';
import { sdkSettings } from './sdk-fetch';

export const openaiTraits = (choice: Choice) =>
  thinkingTraits(choice, reasons(choice.model));

export const openai: Provider = {
  name: 'openai',
  http: {
    url_variable: 'INQUEST_OPENAI_URL',
    default_url: 'https://api.openai.com/v1',
    key_variable: 'OPENAI_API_KEY',
    listModels: async (connection) =>
      readModelList(
        await lookUpJson(connection, '/models', bearer(connection.key)),
      ),
  },
  known_models: ['gpt-5.5', 'gpt-5.4-mini'],
  model_pattern: /^(gpt-\d|o\d)/,
  defaults: { context_tokens: 128_000 },

  describe: openaiTraits,

  async send(call) {
    const { createOpenAI } = await import('@ai-sdk/openai');
    const { model, request } = call;
    const sdk = createOpenAI(sdkSettings(call.connection));
    // Requests with one key are routed to one cache.
    const promptCacheKey = createHash('sha256')
      .update(request.system)
      .digest('hex')
      .slice(0, 32);
    return generate(
      needsResponses(model) ? sdk.responses(model) : sdk.chat(model),
      call,
      {
        prompt: cachedPrompt(call),
        providerOptions: { openai: { ...openaiOptions(call), promptCacheKey } },
      },
    );
  },
};

/** What an OpenAI model is sent, at OpenAI or in Azure. */
export const openaiOptions = (call: ProviderCall) => ({
  store: false,
  ...(setsThinking(call) && {
    forceReasoning: true,
    reasoningEffort: effort(call.model, call.binding.thinking_mode),
  }),
});

/** From 5.6 on, only the whole prompt is cached unless the part that jobs share is marked. */
function cachedPrompt({ model, request }: ProviderCall) {
  const providerOptions = {
    openai: { promptCacheBreakpoint: { mode: 'explicit' } },
  };
  return toPrompt(request).map((message) =>
    message.role === 'system' && generation(model) >= 506
      ? { ...message, providerOptions }
      : message,
  );
}

/** 504 for `gpt-5.4-mini`, and 0 outside the GPT line. */
function generation(model: string): number {
  const [, major = 0, minor = 0] = /^gpt-(\d+)(?:\.(\d+))?/.exec(model) ?? [];
  return Number(major) * 100 + Number(minor);
}

const reasons = (model: string) =>
  /^o\d/.test(model) || (generation(model) >= 500 && !model.includes('-chat'));

/** Chat completions lack these models, and from 5.4 refuse tools together with an effort. */
export const needsResponses = (model: string) =>
  generation(model) >= 504 || /-(pro|codex)\b/.test(model);

function effort(model: string, mode: ThinkingMode): string {
  const has_xhigh = generation(model) >= 502;
  if (mode === 'max' && has_xhigh) return 'xhigh';
  const level = COMMON_EFFORT[mode];
  if (!/^gpt-.*-pro\b/.test(model)) return level;
  // GPT-5 Pro takes only `high`, and later ones nothing under `medium`.
  return has_xhigh && level !== 'high' ? 'medium' : 'high';
}
