import {
  FinalPhase,
  runStream,
  type Dated,
  type Message,
  type RunEvent,
} from '@inquest/contracts';
import { Database, EventStore } from '@inquest/event-store';
import { attemptIdFor, phaseOf, runs, type Run } from '@inquest/rules/run';
import { Observer, Observers, ServiceContext } from '@inquest/service';
import {
  Metrics,
  SLOW_SECONDS,
  Tracer,
  underLastingSpan,
} from '@inquest/telemetry';
import { Injectable } from '@nestjs/common';
import { runSpans, spanKeyOf } from './run-spans';

/** The spans, metrics and log lines of runs, all from their events. */
@Injectable()
export class RunTelemetry implements Observer<Run, RunEvent> {
  private readonly durations;

  constructor(
    private readonly context: ServiceContext,
    private readonly tracer: Tracer,
    private readonly store: EventStore,
    database: Database,
    metrics: Metrics,
    observers: Observers,
  ) {
    observers.add(runs, this);
    this.durations = metrics.histogram({
      name: 'inquest_run_duration_seconds',
      help: 'Finished runs, from start to report, pauses included.',
      labelNames: ['outcome'],
      buckets: SLOW_SECONDS,
    });
    // Prometheus sees no increase in a series that begins at one.
    for (const outcome of FinalPhase.options) this.durations.zero({ outcome });
    metrics.gauge(
      { name: 'inquest_runs', help: 'Unfinished runs.', label: 'phase' },
      async () => {
        const [counts = {}] = await database.query<Record<string, number>>(
          `SELECT count(*) FILTER (WHERE status = 'running')::int AS running,
                  count(*) FILTER (WHERE status = 'paused')::int AS paused
           FROM listings WHERE kind = $1 AND status IN ('running', 'paused')`,
          [runStream.kind],
        );
        return counts;
      },
    );
  }

  /** Always in the trace that the run began in, even when a later request has resumed it. */
  parentOf(message: Message, run: Run, first_traceparent: string): string {
    const job = Object.values(run.jobs).find(
      ({ id }) => attemptIdFor(run, id) === message.id,
    );
    return underLastingSpan(first_traceparent, spanKeyOf(run, job?.node_id));
  }

  async appended(run: Run, events: Dated<RunEvent>[]): Promise<void> {
    const { log } = this.context;
    const run_id = run.id;
    for (const event of events) {
      if (event.type === 'RunStarted') log.info({ run_id }, 'A run started');
      if (event.type === 'RunPaused')
        log.warn({ run_id, reason: event.reason }, 'A run paused');
      if (event.type !== 'RunFinished') continue;
      const outcome = phaseOf(run);
      log.info({ run_id, outcome }, 'A run finished');
      this.durations.observe({ outcome }, (event.at - run.started_at) / 1000);
      if (this.tracer.isOn) await this.recordSpans(run_id);
    }
  }

  private async recordSpans(id: string): Promise<void> {
    const recorded = await this.store.read(runStream, id);
    const events = recorded.map(({ event }) => event);
    if (recorded[0])
      this.tracer.record(runSpans(id, events, recorded[0].traceparent));
  }
}
