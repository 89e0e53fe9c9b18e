import { z } from 'zod';
import { NO_LIVE_SOURCES, liveNamesIn } from './names';

/** What the agents of one run may ask, beyond what it pulls at its start. */
export const MAX_LIVE_QUERIES_PER_RUN = 20;

/** One text, like every other setting that can be saved. */
export const LiveChoice = z
  .union([z.string(), z.array(z.string())], {
    error: 'must be the names of live sources',
  })
  .transform((names) => liveNamesIn(String(names)).join() || NO_LIVE_SOURCES)
  .pipe(z.string().max(500, { error: 'must be at most 500 characters' }))
  .meta({
    description:
      'Names from INQUEST_LIVE_SOURCES, as a list or with commas between them, or `none`.',
    example: 'metrics,logs',
  });

/** What an alert tells about where and when to look. */
export const FiringAlert = z.object({
  name: z.string(),
  labels: z.record(z.string(), z.string()),
  /** In PromQL, with its threshold. */
  expression: z.string().optional(),
  started_at: z.number(),
});
export type FiringAlert = z.infer<typeof FiringAlert>;

export const LiveWindow = z.object({
  from: z.number(),
  to: z.number(),
  /** What a reply keeps closest to, when it cannot hold the whole window. */
  onset: z.number().optional(),
});
export type LiveWindow = z.infer<typeof LiveWindow>;

/** A run's live sources, as they were pulled when it started. */
export const LiveRef = z.object({
  /** The run that further replies are stored with. */
  scope: z.string(),
  /** Those that its agents may ask. */
  sources: z.array(z.object({ name: z.string(), language: z.string() })),
  window: LiveWindow,
  pulled: z.array(z.object({ path: z.string(), query: z.string() })),
  /** A sentence for each thing that is missing, or cut short. */
  gaps: z.array(z.string()),
});
export type LiveRef = z.infer<typeof LiveRef>;
