import {
  deliveryStream,
  type Destination,
  type PostFailure,
} from '@inquest/contracts';
import { Database } from '@inquest/event-store';
import { deliverySpan, Metrics, Tracer } from '@inquest/telemetry';
import { Injectable } from '@nestjs/common';

@Injectable()
export class DeliveryTelemetry {
  private readonly posts;

  constructor(
    private readonly tracer: Tracer,
    metrics: Metrics,
    database: Database,
  ) {
    this.posts = metrics.counter({
      name: 'inquest_delivery_posts_total',
      help: 'Tries at posting to a destination, "ok" or "failed".',
      labelNames: ['type', 'outcome'],
    });
    metrics.gauge(
      {
        name: 'inquest_pending_deliveries',
        help: 'Runs with a post that is under way or waits for another try.',
      },
      async () => {
        // Such a delivery always has a message or a timer, and one that is over has none.
        const [row] = await database.query<{ count: number }>(
          'SELECT count(DISTINCT stream_id)::int FROM messages WHERE kind = $1',
          [deliveryStream.kind],
        );
        return row?.count ?? 0;
      },
    );
  }

  async post(
    { type }: Destination,
    send: () => Promise<PostFailure | undefined>,
  ): Promise<PostFailure | undefined> {
    const failure = await this.tracer.leaf(
      deliverySpan(type),
      send,
      (failed) => ({
        error_type: failed && 'not_delivered',
      }),
    );
    this.posts.inc({ type, outcome: failure ? 'failed' : 'ok' });
    return failure;
  }
}
