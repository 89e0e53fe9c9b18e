import {
  attemptStream,
  type AttemptEvent,
  type Dated,
  type RoundOutcome,
} from '@inquest/contracts';
import { EventStore } from '@inquest/event-store';
import {
  attempts,
  costOf,
  specOf,
  spendOf,
  termsOf,
  thisRound,
  type Attempt,
} from '@inquest/rules/attempt';
import { Observer, Observers } from '@inquest/service';
import {
  agentSpan,
  Metrics,
  Tracer,
  underLastingSpan,
  type TraceContext,
} from '@inquest/telemetry';
import { Injectable } from '@nestjs/common';
import type { Lease } from '../attempts/queue';

const spanKeyOf = (attempt_id: string, round: number) =>
  `${attempt_id}.${round}`;

/** Every executor that works on a round, one after another, does so under the same span. */
export const traceOf = ({
  attempt_id,
  round,
  traceparent,
}: Lease): TraceContext => ({
  traceparent: underLastingSpan(traceparent, spanKeyOf(attempt_id, round)),
  scope: attemptStream.scopeOf(attempt_id),
});

function errorTypeOf(outcome: RoundOutcome): string | undefined {
  if (outcome.kind === 'replied' || outcome.kind === 'cancelled') return;
  return outcome.kind === 'faulted' ? outcome.cause : outcome.kind;
}

/** What the journal says of an attempt: what it was charged, and a span for each round. */
@Injectable()
export class AttemptTelemetry implements Observer<Attempt, AttemptEvent> {
  private readonly tokens;
  private readonly cost;

  constructor(
    private readonly tracer: Tracer,
    private readonly store: EventStore,
    metrics: Metrics,
    observers: Observers,
  ) {
    observers.add(attempts, this);
    this.tokens = metrics.counter({
      name: 'inquest_tokens_total',
      help: 'Tokens charged: "input", "output", or "estimated" where no provider confirmed them.',
      labelNames: ['model', 'role', 'type'],
    });
    this.cost = metrics.counter({
      name: 'inquest_estimated_cost_total',
      help: 'What those tokens cost at the prices, and in the currency, of the connections file.',
      labelNames: ['model', 'role'],
    });
  }

  async appended(attempt: Attempt, events: Dated<AttemptEvent>[]) {
    for (const event of events) {
      if (event.type === 'RequestReturned' || event.type === 'RequestAbandoned')
        this.countCharge(attempt, event.request_id);
      if (event.type === 'RoundFinished' && this.tracer.isOn)
        await this.recordRound(attempt, event.outcome, event.at);
    }
  }

  private countCharge(attempt: Attempt, request_id: string): void {
    const sent = attempt.requests.find(
      (each) => each.request_id === request_id,
    );
    if (!sent?.charge) return;
    const model = termsOf(attempt).model.name;
    const role = specOf(attempt).label;
    const usage = sent.outcome?.usage;
    const parts: Record<string, number> = usage
      ? { input: usage.input_tokens, output: usage.output_tokens }
      : { estimated: sent.charge.tokens };
    for (const [type, tokens] of Object.entries(parts))
      this.tokens.inc({ model, role, type }, tokens);
    if (sent.prices) this.cost.inc({ model, role }, costOf(sent));
  }

  /** The span starts when the round was asked for, so a wait for a slot shows as its empty start. */
  private async recordRound(
    attempt: Attempt,
    outcome: RoundOutcome,
    finished_at: number,
  ): Promise<void> {
    const { id: attempt_id, round } = attempt;
    const asked = (await this.store.read(attemptStream, attempt_id)).findLast(
      ({ event }) =>
        event.type === 'AttemptRequested' ||
        (event.type === 'AttemptResumed' && event.round === round),
    );
    if (!asked) return;
    const span = agentSpan(specOf(attempt).label, termsOf(attempt).model, {
      attempt_id,
      round,
      outcome: outcome.kind,
      charged_tokens: spendOf(thisRound(attempt)).tokens,
    });
    this.tracer.record([
      {
        ...span,
        key: spanKeyOf(attempt_id, round),
        parent: asked.traceparent,
        from: asked.event.at,
        to: finished_at,
        error_type: errorTypeOf(outcome),
      },
    ]);
  }
}
