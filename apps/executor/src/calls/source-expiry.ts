import { EventStore } from '@inquest/event-store';
import { ServiceContext } from '@inquest/service';
import { Workspaces } from '@inquest/workspace';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';

const SWEEP_EVERY_MS = 60_000;

/** Sweeps the cache on the disk, and removes the stored sources that belong to no run. */
@Injectable()
export class SourceExpiry implements OnApplicationBootstrap {
  constructor(
    private readonly context: ServiceContext,
    private readonly store: EventStore,
    private readonly workspaces: Workspaces,
  ) {}

  onApplicationBootstrap(): void {
    void this.context.repeat('Expiring sources', SWEEP_EVERY_MS, async () => {
      await this.workspaces.locations.cache.sweep();
      await this.store.sources.expire();
    });
  }
}
