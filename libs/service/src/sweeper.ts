import { Bus } from '@inquest/bus';
import { EventStore } from '@inquest/event-store';
import { Injectable, OnApplicationBootstrap } from '@nestjs/common';
import { ServiceContext } from './context';

const SWEEP_EVERY_MS = 250;
const DROP_PAYLOADS_EVERY_MS = 60_000;
const BATCH = 200;

/**
 * Publishes this service's due timers, and again whatever it has not handled. So JetStream can
 * lose any message, or all of them, and no work is lost.
 */
@Injectable()
export class Sweeper implements OnApplicationBootstrap {
  constructor(
    private readonly context: ServiceContext,
    private readonly store: EventStore,
    private readonly bus: Bus,
  ) {}

  onApplicationBootstrap(): void {
    void this.context.repeat('Dropping payloads', DROP_PAYLOADS_EVERY_MS, () =>
      this.bus.payloads.dropUncollected(),
    );
    void this.context.repeat('Sweeping messages', SWEEP_EVERY_MS, () =>
      this.sweep(),
    );
  }

  private async sweep(): Promise<void> {
    if (!this.bus.isConnected) return;
    for (const { id, tries } of await this.store.messages.takeOverdue(
      this.context.name,
      BATCH,
    )) {
      this.bus.publish(this.context.name, { id }, tries);
    }
  }
}
