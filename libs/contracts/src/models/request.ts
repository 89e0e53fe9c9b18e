import { z } from 'zod';
import type { Artifact } from '../workspace/evidence';
import { ToolCall, type ToolDefinition } from '../workspace/tools';

export type ModelMessage =
  | { role: 'user'; text: string }
  | {
      role: 'assistant';
      text: string;
      tool_calls: ToolCall[];
      replay?: unknown;
    }
  | { role: 'tool'; call_id: string; name: string; text: string };

/** What the prompt asks for. A real model reads that in the prompt; `offline` reads it here. */
export const ReplySchema = z.object({
  name: z.enum([
    'root_plan',
    'plan_with_checks',
    'plan',
    'candidate',
    'review',
    'notes',
    'comparison',
    'follow_up',
    'unaided',
    'step_analysis',
    'step_review',
  ]),
  question: z.string(),
  requirement_ids: z.array(z.string()),
});
export type ReplySchema = z.infer<typeof ReplySchema>;

export interface ModelRequest {
  system: string;
  messages: ModelMessage[];
  /** `withdrawn`: earlier turns may hold calls, but this one must not make any. */
  tools: 'none' | 'offered' | 'withdrawn';
  tool_definitions: ToolDefinition[];
  /** For the answer alone; the binding's thinking tokens come on top. */
  max_output_tokens: number;
  reply_schema: ReplySchema;
  /** The artifacts that the messages show, best ranked first. */
  artifacts: Artifact[];
}

/** Totals: tokens read from or written to a cache are inside `input_tokens`, and reasoning inside `output_tokens`. */
export const TokenUsage = z.object({
  input_tokens: z.int(),
  output_tokens: z.int(),
  cached_tokens: z.int().optional(),
  cache_write_tokens: z.int().optional(),
  reasoning_tokens: z.int().optional(),
});
export type TokenUsage = z.infer<typeof TokenUsage>;

export const ModelReply = z.object({
  kind: z.literal('reply'),
  text: z.string(),
  tool_calls: z.array(ToolCall),
  cut_off: z.boolean(),
  /** Null unless the provider reported all of it. */
  usage: TokenUsage.nullable(),
  /** The model that really answered. */
  model: z.string(),
  /** What the provider needs back verbatim in later turns, such as signed thoughts. */
  replay: z.unknown().optional(),
  warnings: z.array(z.string()),
});
export type ModelReply = z.infer<typeof ModelReply>;

export const FaultCause = z.enum([
  // Passing: worth waiting out.
  'rate_limited',
  'server_error',
  'connection_lost',
  // The model's own slip: worth a few more tries.
  'malformed_reply',
  // A person must act first.
  'bad_key',
  'quota_spent',
  'model_gone',
  'bad_settings',
  // This request will not succeed.
  'timeout',
  'too_long',
  'refused',
  'bad_request',
]);
export type FaultCause = z.infer<typeof FaultCause>;

export const ModelFault = z.object({
  kind: z.literal('fault'),
  cause: FaultCause,
  /** Fit to show: it holds no key and no prompt. */
  message: z.string(),
  /** True only when the provider is known not to have served the request. */
  unserved: z.boolean(),
  usage: TokenUsage.nullable(),
  retry_after_ms: z.number().optional(),
});
export type ModelFault = z.infer<typeof ModelFault>;

export const ModelOutcome = z.discriminatedUnion('kind', [
  ModelReply,
  ModelFault,
]);
export type ModelOutcome = z.infer<typeof ModelOutcome>;
