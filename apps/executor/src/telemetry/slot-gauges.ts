import { Metrics } from '@inquest/telemetry';
import { Injectable } from '@nestjs/common';
import { AttemptQueue } from '../attempts/queue';
import { Slots } from '../attempts/slots';
import { ExecutorSettings } from '../settings';

@Injectable()
export class SlotGauges {
  constructor(
    metrics: Metrics,
    settings: ExecutorSettings,
    slots: Slots,
    queue: AttemptQueue,
  ) {
    metrics.gauge(
      { name: 'inquest_slots', help: 'Agents that this executor can run.' },
      () => settings.slots,
    );
    metrics.gauge(
      { name: 'inquest_slots_busy', help: 'Agents that it is running.' },
      () => slots.busy,
    );
    metrics.gauge(
      {
        name: 'inquest_queued_attempts',
        help: 'Attempts that wait for a slot on any executor.',
      },
      async () => (await queue.backlog()).attempts,
    );
    metrics.gauge(
      {
        name: 'inquest_queue_lag_seconds',
        help: 'How long the oldest of them has waited.',
      },
      async () => (await queue.backlog()).oldest_seconds,
    );
  }
}
