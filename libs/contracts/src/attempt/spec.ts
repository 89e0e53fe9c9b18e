import { z } from 'zod';
import { Amount, BudgetTerms, Shortfall } from '../budget/stream';
import { ModelBinding } from '../models/binding';
import { FaultCause, ReplySchema } from '../models/request';
import { Artifact, Citation, WorkspaceRef } from '../workspace/evidence';

/** What one round of an attempt may use. Nearing it brings a last turn without tools. */
export const Allowance = Amount.extend({ artifacts: z.int() });
export type Allowance = z.infer<typeof Allowance>;

/** What a round runs under. A later round may get another model or budget. */
export const RoundTerms = z.object({
  model: ModelBinding,
  budget: BudgetTerms,
  allowance: Allowance,
  max_output_tokens: z.int(),
});
export type RoundTerms = z.infer<typeof RoundTerms>;

/** One agent's whole task. It says nothing of the workflow that wants it done. */
export const AttemptSpec = z.object({
  /** The stream that gets each round's result, as a `RecordRound` command. */
  requester: z.object({
    kind: z.enum(['run', 'thread', 'memory', 'investigation']),
    id: z.string(),
  }),
  budget_id: z.string(),
  /** What the requester calls this kind of agent. It labels metrics, so it holds no id or number. */
  label: z.string(),
  system: z.string(),
  /** Stored one by one, so a part that many prompts share is stored once. A list is one part, in pieces. */
  parts: z.array(z.union([z.string(), z.array(z.string())])),
  /** Follow the parts, and are never cut to fit. */
  verbatim: z.array(z.string()).optional(),
  /** The agent cites `path:line`, so lines are numbered. Under format 1 it quoted artifacts by id. */
  cites_lines: z.boolean().optional(),
  /** The requester has fitted the parts: they are sent whole or not at all. */
  fitted: z.boolean().optional(),
  /** Shown after the parts, and citable without a read. */
  artifacts: z.array(Artifact),
  reply_schema: ReplySchema,
  /** Keeps the exact bodies of its requests. */
  capture: z.boolean().optional(),
  /** Without it the agent sees nothing of the workspace. */
  reading: z
    .object({
      workspace: WorkspaceRef,
      without_tools: z.boolean().optional(),
      /** Ranked before the first request: an outline of the best, and `limit` of them in full. */
      passages: z.object({ query: z.string(), limit: z.int() }).optional(),
      /** Compared with the disk as the last act of each round. */
      recheck: z.array(Citation),
    })
    .optional(),
});
export type AttemptSpec = z.infer<typeof AttemptSpec>;

/** Why the host took the tools away for a request. */
export const Hurry = z.enum(['not_learning', 'allowance']);
export type Hurry = z.infer<typeof Hurry>;

export const RoundOutcome = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('replied'),
    text: z.string(),
    cut_off: z.boolean(),
    model: z.string(),
    warnings: z.array(z.string()),
    hurried: Hurry.optional(),
    rechecked: z.array(Citation),
  }),
  z.object({
    kind: z.literal('faulted'),
    cause: FaultCause,
    message: z.string(),
  }),
  z.object({ kind: z.literal('over_budget'), limit: Shortfall.shape.limit }),
  /** A request was in flight when its executor died. */
  z.object({ kind: z.literal('unknown') }),
  /** Something other than the model went wrong, such as a workspace that has gone. */
  z.object({ kind: z.literal('broken'), message: z.string() }),
  z.object({ kind: z.literal('cancelled') }),
]);
export type RoundOutcome = z.infer<typeof RoundOutcome>;

export const Spend = Amount.extend({ estimated_tokens: z.int() });
export type Spend = z.infer<typeof Spend>;

/** A stretch of holding a slot, in milliseconds since the epoch. */
export const Interval = z.object({ from: z.number(), to: z.number() });
export type Interval = z.infer<typeof Interval>;

/** The answer to one round. All but the outcome covers the whole attempt so far. */
export const RoundResult = z.object({
  attempt_id: z.string(),
  round: z.int(),
  epoch: z.int(),
  outcome: RoundOutcome,
  artifacts: z.array(Artifact),
  /** What the ranking did not look at. */
  skipped: z.array(z.string()).optional(),
  spend: Spend,
  intervals: z.array(Interval),
});
export type RoundResult = z.infer<typeof RoundResult>;
