import type {
  AttemptEvent,
  BudgetEvent,
  ModelOutcome,
  Variant,
} from '@inquest/contracts';
import { breach, only, type Breaches, type Logged, type Scope } from './log';

type Sending = Logged<Variant<AttemptEvent, 'RequestSending'>>;

const RELEASE = 'a release';
const usage = (tokens: number) => `${tokens} confirmed tokens`;
const estimate = (tokens: number) => `${tokens} estimated tokens`;

/** The ledger and the journals tell the same story of every request. */
export function* auditCharges(scope: Scope): Breaches {
  const sent = new Set<string>();
  for (const attempt of scope.attempts.values()) {
    const [requested] = only(attempt, 'AttemptRequested');
    const budget_id = requested?.event.spec.budget_id ?? '';
    const budget = scope.budgets.get(budget_id) ?? [];
    for (const sending of only(attempt, 'RequestSending')) {
      const { request_id } = sending.event;
      sent.add(`${budget_id} ${request_id}`);
      const books = budget.filter((e) => e.event.request_id === request_id);
      yield* auditReservation(sending, books);
      yield* auditCharge(sending, attempt, books, scope);
    }
  }

  for (const [budget_id, budget] of scope.budgets) {
    for (const entry of only(budget, 'TokensSettled')) {
      const { request_id } = entry.event;
      if (sent.has(`${budget_id} ${request_id}`)) continue;
      const message = `${request_id} was charged, but never sent.`;
      yield breach('true_charge', entry, message);
    }
  }
}

function* auditReservation(
  sending: Sending,
  books: Logged<BudgetEvent>[],
): Breaches {
  const { request_id, estimate_tokens } = sending.event;
  const held = only(books, 'TokensReserved').at(-1)?.event.tokens;
  if (held !== undefined && held >= estimate_tokens) return;
  const message = `${request_id} was estimated at ${estimate_tokens} tokens, and sent with ${held ?? 'none'} reserved.`;
  yield breach('reserved_first', sending, message);
}

function* auditCharge(
  sending: Sending,
  attempt: Logged<AttemptEvent>[],
  books: Logged<BudgetEvent>[],
  { settled }: Scope,
): Breaches {
  const { request_id } = sending.event;
  const due = chargesDue(sending, attempt);
  const charged = only(books, 'TokensSettled', 'TokensReleased').at(-1);
  // A reservation that was never ended is the ledger's breach, or not yet one.
  if (!charged) return;
  const { event } = charged;
  const charge =
    event.type === 'TokensReleased'
      ? RELEASE
      : (event.estimated ? estimate : usage)(event.tokens);
  if (settled ? charge === due.at(-1) : due.includes(charge)) return;
  const message = `${request_id} ended with ${charge}, but its journal calls for ${due.at(-1) ?? 'no charge yet'}.`;
  yield breach('true_charge', charged, message);
}

/** What the journal has called for so far. The last one stands. */
function chargesDue(
  { event: { request_id, estimate_tokens } }: Sending,
  attempt: Logged<AttemptEvent>[],
): string[] {
  const forOutcome = (outcome: ModelOutcome) => {
    if (outcome.usage)
      return usage(outcome.usage.input_tokens + outcome.usage.output_tokens);
    const isUnserved = outcome.kind === 'fault' && outcome.unserved;
    return isUnserved ? RELEASE : estimate(estimate_tokens);
  };
  return only(
    attempt,
    'RequestReturned',
    'RequestAbandoned',
    'LateUsageReported',
  )
    .filter(({ event }) => event.request_id === request_id)
    .map(({ event }) => {
      if (event.type === 'RequestReturned') return forOutcome(event.outcome);
      return event.type === 'LateUsageReported'
        ? usage(event.tokens)
        : estimate(estimate_tokens);
    });
}
