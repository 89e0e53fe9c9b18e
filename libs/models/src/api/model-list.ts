import { z } from 'zod';
import type { ListedModel } from '../provider';

const size = z.int().positive().optional().catch(undefined);

const ModelList = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      max_input_tokens: size, // Anthropic
      max_model_len: size, // vLLM
      context_length: size, // OpenRouter
      context_window: size, // Groq
      meta: z.object({ n_ctx: size }).optional().catch(undefined), // llama.cpp
    }),
  ),
});

/** Reads `GET /models` as OpenAI, Anthropic and their imitators answer it. */
export const readModelList = (json: unknown): ListedModel[] =>
  ModelList.parse(json).data.map(({ id, meta, ...sizes }) => ({
    id,
    context_tokens: Object.values(sizes).find(Boolean) ?? meta?.n_ctx,
  }));
