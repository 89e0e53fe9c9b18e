import type { BudgetEvent } from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import { breach, only, streamsOf, type Breaches, type Logged } from './log';

const DAY_MS = 86_400_000;

const dayOf = (at: number) => Math.floor(at / DAY_MS);

/**
 * No request is admitted once its payer's tokens for the day, spent and held, have reached the
 * allowance. Given the logs of several runs, it also finds a ledger that overlooked some of them.
 */
export function* auditQuotas(log: readonly Logged[]): Breaches {
  const entries = [...streamsOf<BudgetEvent>(log, 'budget').values()].flat();
  const settled = new Map<string, { at: number; tokens: number }>();
  for (const { event } of only(entries, 'TokensSettled')) {
    // Usage that comes late replaces an estimate, and counts for the estimate's day.
    const { at, tokens } = settled.get(event.request_id) ?? event;
    settled.set(event.request_id, {
      at,
      tokens: Math.min(tokens, event.tokens),
    });
  }
  const admissions = only(entries, 'TokensReserved', 'ReservationQueued');
  // A request that was queued and then refused may ask again. It is paid for once.
  const lastAsks = new Map(
    admissions.flatMap(({ event }) =>
      event.quota ? [[event.request_id, event] as const] : [],
    ),
  );
  // A settlement takes a moment to commit, and until then the ledger counts the estimate.
  const charges = [...lastAsks.values()].flatMap(
    ({ request_id, tokens, quota }) => {
      const end = settled.get(request_id);
      return quota && end
        ? {
            payer: quota.payer,
            at: end.at,
            tokens: Math.min(tokens, end.tokens),
          }
        : [];
    },
  );

  for (const entry of admissions) {
    const { request_id, tokens, quota } = entry.event;
    if (!quota || tokens === 0) continue;
    const { payer, daily_tokens, spent, held, read_at } = quota;
    const logged = sum(charges, (charge) =>
      charge.payer === payer &&
      charge.at < read_at &&
      dayOf(charge.at) === dayOf(read_at)
        ? charge.tokens
        : 0,
    );
    const used = Math.max(spent + held, logged);
    if (used < daily_tokens) continue;
    const message = `${request_id} was admitted when ${payer} had used ${used} of its ${daily_tokens} tokens for the day.`;
    yield breach('within_quota', entry, message);
  }
}
