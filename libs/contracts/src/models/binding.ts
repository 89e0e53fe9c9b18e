import { z } from 'zod';
import { THINKING_MODES } from './settings';

/** For a million tokens, in whatever currency the connections file uses. */
export const Prices = z.object({
  input_per_million: z.number(),
  output_per_million: z.number(),
  /** For the cached part of the input. Absent, that costs the same as the rest. */
  cached_per_million: z.number().optional(),
  /** For the part that is written to a cache. Absent, that costs a quarter more than the rest. */
  cache_write_per_million: z.number().optional(),
});
export type Prices = z.infer<typeof Prices>;

/** A resolved model: all that the rules need to know of it, and nothing secret. */
export const ModelBinding = z.object({
  /** `CONNECTION:MODEL`, or the connection alone where it needs no model. */
  name: z.string(),
  connection: z.string(),
  profile_id: z.string().optional(),
  thinking_mode: z.enum(THINKING_MODES),
  /** Reserved on top of the output limit, so that thinking cannot crowd out the answer. */
  thinking_tokens: z.int(),
  context_tokens: z.int(),
  /** What the connection adds to each request by itself. */
  overhead_tokens: z.int(),
  /** Without native tool calls, tools go through the text protocol. */
  native_tools: z.boolean(),
  /** Attempts at once on this connection in one executor. Null leaves it to the executor's slots. */
  concurrency: z.int().nullable(),
  /** The connection runs on the user's own hardware. */
  local: z.boolean(),
  /** False only for `offline`. */
  metered: z.boolean(),
  prices: Prices.optional(),
  warnings: z.array(z.string()),
});
export type ModelBinding = z.infer<typeof ModelBinding>;
