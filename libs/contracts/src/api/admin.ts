import { z } from 'zod';
import { Breach } from '../admin/audit';
import { Name } from '../text';
import { PageQuery, Timestamp } from './pages';

export const Deletion = z
  .object({ id: z.string(), deleted_at: Timestamp })
  .meta({ id: 'Deletion' });
export type Deletion = z.infer<typeof Deletion>;

export const DeadLetter = z
  .object({
    id: z.string(),
    receiver: z.string().meta({ example: 'planner' }),
    scope: z.string().meta({ description: 'The run or investigation.' }),
    kind: z.string(),
    stream_id: z.string(),
    type: z.string().meta({ example: 'RecordRound' }),
    error: z.string().meta({ description: 'Of the last try.' }),
    dead_at: Timestamp,
  })
  .meta({ id: 'DeadLetter' });
export type DeadLetter = z.infer<typeof DeadLetter>;

const MessageId = Name.toLowerCase().pipe(
  z.guid({ error: "must be a dead letter's whole id" }),
);

export const DeadLettersQuery = z.object({
  limit: PageQuery.shape.limit,
  cursor: MessageId.optional(),
});
export type DeadLettersQuery = z.infer<typeof DeadLettersQuery>;

export const ReplayBody = z.strictObject({
  id: MessageId.optional().meta({ description: 'Without it, every one.' }),
});
export type ReplayBody = z.infer<typeof ReplayBody>;

export const Replay = z.object({ replayed: z.int() });
export type Replay = z.infer<typeof Replay>;

/** Work on the whole store goes a batch of scopes at a time, so that no request is long. */
export const Batch = z.strictObject({
  cursor: z
    .string()
    .max(1000)
    .regex(/^\P{Cc}*$/u, { error: 'must be a next_cursor' })
    .optional()
    .meta({ description: "The last batch's `next_cursor`." }),
});
export type Batch = z.infer<typeof Batch>;

const next_cursor = z.string().nullable();

export const AuditResult = z.object({
  scopes: z.int(),
  unsettled: z.int().meta({
    description:
      'Scopes with work outstanding, whose eventual promises are not due.',
  }),
  breaches: z.array(Breach),
  next_cursor,
});
export type AuditResult = z.infer<typeof AuditResult>;

export const RebuildResult = z.object({
  scopes: z.int(),
  corrected_rows: z.int(),
  next_cursor,
});
export type RebuildResult = z.infer<typeof RebuildResult>;

export const PruneBody = Batch.extend({
  older_than_seconds: z
    .int()
    .min(0)
    .max(100 * 365 * 86_400),
  dry_run: z.boolean().optional(),
});
export type PruneBody = z.infer<typeof PruneBody>;

export const Pruned = z.object({
  id: z.string(),
  title: z.string(),
  last_activity_at: Timestamp,
});
export type Pruned = z.infer<typeof Pruned>;

export const PruneResult = z.object({
  items: z.array(Pruned),
  expired: z.record(z.string(), z.int()).meta({
    description:
      'How many sessions and other records were past their retention, by kind.',
  }),
  next_cursor,
});
export type PruneResult = z.infer<typeof PruneResult>;

export const ImportResult = z.object({
  rows: z.record(z.string(), z.int()).meta({ description: 'By table.' }),
});
export type ImportResult = z.infer<typeof ImportResult>;
