import type { Call, ServiceName } from '@inquest/contracts';
import {
  errorTypeOf,
  processSpan,
  QUICK_SECONDS,
  type Metrics,
  type Tracer,
} from '@inquest/telemetry';
import type { Envelope } from './envelope';
import { callSubject, messageSubject } from './subjects';

/** A span and a timing for every message and call that a service handles. */
export class HandlerTelemetry {
  private readonly durations;

  constructor(
    private readonly consumer: ServiceName,
    private readonly tracer: Tracer,
    metrics: Metrics,
  ) {
    this.durations = metrics.histogram({
      name: 'inquest_handler_duration_seconds',
      help: 'Handling messages and calls. The outcome is "ok" or the code of a refusal.',
      labelNames: ['name', 'outcome'],
      buckets: QUICK_SECONDS,
    });
  }

  message(
    { id, stream_id }: Envelope,
    name: string,
    handle: () => Promise<unknown>,
  ): Promise<unknown> {
    const { consumer } = this;
    const subject = messageSubject(consumer);
    return this.tracer.leaf(
      processSpan({ name, subject, consumer, id, stream_id }),
      () => this.timed(name, handle),
    );
  }

  call(call: Call, answer: () => Promise<unknown>): Promise<unknown> {
    const { name, service: consumer } = call;
    return this.tracer.around(
      processSpan({ name, subject: callSubject(call), consumer }),
      () => this.timed(name, answer),
    );
  }

  private async timed(name: string, work: () => Promise<unknown>) {
    const stopTimer = this.durations.startTimer({ name });
    try {
      const result = await work();
      stopTimer({ outcome: 'ok' });
      return result;
    } catch (error) {
      stopTimer({ outcome: errorTypeOf(error) });
      throw error;
    }
  }
}
