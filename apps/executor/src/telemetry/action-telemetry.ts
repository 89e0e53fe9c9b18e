import type {
  Admission,
  ModelOutcome,
  ToolCall,
  ToolDefinition,
} from '@inquest/contracts';
import {
  termsOf,
  type Attempt,
  type RequestAction,
} from '@inquest/rules/attempt';
import { ServiceContext } from '@inquest/service';
import {
  chatEnd,
  chatSpan,
  Metrics,
  RANKING_SPAN,
  reservationEnd,
  reservationSpan,
  SLOW_SECONDS,
  toolSpan,
  Tracer,
} from '@inquest/telemetry';
import { Injectable } from '@nestjs/common';
import type { Lease } from '../attempts/queue';

/** Wraps each thing that an agent does in its span. */
@Injectable()
export class ActionTelemetry {
  private readonly waits;
  private readonly requests;

  constructor(
    private readonly context: ServiceContext,
    private readonly tracer: Tracer,
    metrics: Metrics,
  ) {
    this.waits = metrics.histogram({
      name: 'inquest_queue_wait_seconds',
      help: 'How long attempts waited for a slot.',
      buckets: [0.01, ...SLOW_SECONDS],
    });
    this.requests = metrics.histogram({
      name: 'inquest_model_request_duration_seconds',
      help: 'Model requests. The outcome is "ok", "abandoned" or the cause of a fault.',
      labelNames: ['model', 'outcome'],
      buckets: SLOW_SECONDS,
    });
  }

  firstClaim({ queued_seconds }: Lease): void {
    this.waits.observe({}, queued_seconds);
  }

  ranking<Result>(rank: () => Promise<Result>): Promise<Result> {
    return this.tracer.leaf(RANKING_SPAN, rank);
  }

  tool<Result>(
    { name }: ToolCall,
    offered: ToolDefinition[],
    run: () => Promise<Result>,
  ): Promise<Result> {
    // A model can write anything as the name.
    const isKnown = offered.some((tool) => tool.name === name);
    return this.tracer.leaf(toolSpan(isKnown ? name : 'unknown'), run);
  }

  reservation(
    { request_id, estimate_tokens: reserved_tokens }: RequestAction,
    reserve: () => Promise<Admission>,
  ): Promise<Admission> {
    const span = reservationSpan({ request_id, reserved_tokens });
    return this.tracer.leaf(span, reserve, reservationEnd);
  }

  async request(
    attempt: Attempt,
    { request_id, request }: RequestAction,
    abandon: AbortSignal,
    send: () => Promise<ModelOutcome>,
  ): Promise<ModelOutcome> {
    const { model } = termsOf(attempt);
    const span = chatSpan(model, {
      attempt_id: attempt.id,
      request_id,
      max_tokens: request.max_output_tokens,
    });
    const stopTimer = this.requests.startTimer({ model: model.name });
    const outcome = await this.tracer.leaf(span, send, chatEnd);
    if (outcome.kind === 'reply') stopTimer({ outcome: 'ok' });
    // A cancelled run says nothing about the model's health.
    else if (abandon.aborted) stopTimer({ outcome: 'abandoned' });
    else {
      stopTimer({ outcome: outcome.cause });
      this.context.log.warn(
        { request_id, model: model.name, cause: outcome.cause },
        'A model request failed',
      );
    }
    return outcome;
  }
}
