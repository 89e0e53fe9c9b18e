import { Bus, consumerLag } from '@inquest/bus';
import { Database } from '@inquest/event-store';
import { Metrics } from '@inquest/telemetry';
import { Controller, Get, Res } from '@nestjs/common';
import type { Response } from 'express';
import { ServiceContext } from './context';
import { Readiness } from './readiness';

/** A timer is not waiting until it comes due, and then the sweeper tries it. */
const WAITING = 'dead_at IS NULL AND (NOT is_timer OR tries > 0)';

/** Serves a service's metrics, and holds the gauges that every service has. */
@Controller()
export class MetricsController {
  constructor(
    private readonly metrics: Metrics,
    { name }: ServiceContext,
    readiness: Readiness,
    database: Database,
    bus: Bus,
  ) {
    const ofMessages = (measure: string, condition: string) => async () => {
      const [row] = await database.query<{ value: number | null }>(
        `SELECT (${measure})::float8 AS value FROM messages WHERE receiver = $1 AND ${condition}`,
        [name],
      );
      return row?.value ?? 0;
    };
    metrics.gauge(
      {
        name: 'inquest_ready',
        help: 'The checks of /readyz: 1 for each that passes.',
        label: 'check',
      },
      async () => {
        const checks = Object.entries(await readiness.check());
        return Object.fromEntries(
          checks.map(([key, problem]) => [key, Number(!problem)]),
        );
      },
    );
    metrics.gauge(
      {
        name: 'inquest_outbox_messages',
        help: 'Stored messages that this service has yet to handle.',
      },
      ofMessages('count(*)', WAITING),
    );
    metrics.gauge(
      {
        name: 'inquest_outbox_lag_seconds',
        help: 'The age of the oldest of them, timers aside.',
      },
      ofMessages(
        'extract(epoch FROM now() - min(created_at))',
        'dead_at IS NULL AND NOT is_timer',
      ),
    );
    metrics.gauge(
      {
        name: 'inquest_dead_letters',
        help: 'Messages that this service has given up on.',
      },
      ofMessages('count(*)', 'dead_at IS NOT NULL'),
    );
    metrics.gauge(
      {
        name: 'inquest_consumer_lag_messages',
        help: "Messages in JetStream that this service's consumer has yet to acknowledge.",
      },
      () => consumerLag(bus, name),
    );
    metrics.gauge(
      {
        name: 'inquest_resident_memory_bytes',
        help: 'Of the whole process, which may host several services.',
      },
      () => process.memoryUsage.rss(),
    );
  }

  @Get('metrics')
  async scrape(@Res() response: Response) {
    const text = await this.metrics.scrape();
    response.set('Content-Type', this.metrics.contentType).end(text);
  }
}
