import { z } from 'zod';
import { defineCall } from '../call';
import { scopeBeforeDot, variant, type StreamType } from '../stream';

export const Amount = z.object({ tokens: z.int(), requests: z.int() });
export type Amount = z.infer<typeof Amount>;

/** The ledger keeps no limits of its own: each reservation brings them. */
export const BudgetTerms = z.object({ limit: Amount, keep_free: Amount });
export type BudgetTerms = z.infer<typeof BudgetTerms>;

export const Shortfall = z.object({
  limit: z.enum(['max_tokens', 'max_requests', 'daily_tokens']),
  /** The largest reservation that could still be granted. */
  available_tokens: z.int(),
});
export type Shortfall = z.infer<typeof Shortfall>;

/** A payer's daily allowance, and what all their budgets had used of it when the ledger looked. */
export const Quota = z.object({
  payer: z.string(),
  daily_tokens: z.number(),
  spent: z.number(),
  held: z.number(),
  read_at: z.number(),
});
export type Quota = z.infer<typeof Quota>;

const request_id = z.string();
const tokens = z.int();
/** `quota` is there only when a request is first admitted, and its payer has an allowance. */
const asked = {
  request_id,
  tokens,
  terms: BudgetTerms,
  quota: Quota.optional(),
};

export const BudgetCommand = z.discriminatedUnion('type', [
  variant('ReserveTokens', asked),
  variant('SettleTokens', { request_id, tokens, estimated: z.boolean() }),
  variant('ReleaseTokens', { request_id }),
]);
export type BudgetCommand = z.infer<typeof BudgetCommand>;

export const BudgetEvent = z.discriminatedUnion('type', [
  variant('TokensReserved', asked),
  variant('ReservationQueued', asked),
  variant('ReservationRefused', { request_id, tokens, shortfall: Shortfall }),
  variant('TokensSettled', { request_id, tokens, estimated: z.boolean() }),
  variant('TokensReleased', { request_id }),
]);
export type BudgetEvent = z.infer<typeof BudgetEvent>;

/** A budget has the id of the run or investigation that spends it, or of a follow-up's attempt. */
export const budgetStream: StreamType<BudgetCommand, BudgetEvent> = {
  kind: 'budget',
  owner: 'ledger',
  command: BudgetCommand,
  event: BudgetEvent,
  scopeOf: scopeBeforeDot,
};

/** Where a reservation stands. `ended` means that its attempt has already given it up. */
export const Admission = z.discriminatedUnion('status', [
  z.object({ status: z.literal('held'), tokens }),
  z.object({
    status: z.literal('queued'),
    /** It waits for its payer's other budgets, so its own keeps no place for it. */
    ask_again: z.boolean().optional(),
  }),
  z.object({ status: z.literal('refused'), shortfall: Shortfall }),
  z.object({ status: z.literal('ended') }),
]);
export type Admission = z.infer<typeof Admission>;

export const reserveTokens = defineCall({
  service: 'ledger',
  name: 'reserve-tokens',
  input: z.object({
    budget_id: z.string(),
    request_id,
    tokens,
    terms: BudgetTerms,
  }),
  output: Admission,
});

export const QUOTA_SPENT =
  'The daily allowance of tokens is spent. It starts again at midnight, UTC.';
