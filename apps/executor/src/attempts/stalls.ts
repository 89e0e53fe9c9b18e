import type { Interval } from '@inquest/contracts';
import { Database } from '@inquest/event-store';
import { ServiceContext } from '@inquest/service';
import {
  Injectable,
  OnApplicationBootstrap,
  OnApplicationShutdown,
} from '@nestjs/common';

const BEAT_MS = 1000;
const MIN_STALL_MS = 5000;
const STALLS_KEPT = 100;

/** The times when this executor could do nothing: it was asleep or frozen, or its database was away. */
@Injectable()
export class Stalls implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly shutDown = new AbortController();
  private past: Interval[] = [];
  private last_beat = Date.now();

  constructor(
    private readonly context: ServiceContext,
    private readonly database: Database,
  ) {}

  onApplicationBootstrap(): void {
    void this.context.repeat(
      'Watching for stalls',
      BEAT_MS,
      () => this.beat(),
      this.shutDown.signal,
    );
  }

  onApplicationShutdown(): void {
    this.shutDown.abort();
  }

  /** The last may still be going on: just after a freeze, others ask before the next beat. */
  all(now = Date.now()): Interval[] {
    return now - this.last_beat > MIN_STALL_MS
      ? [...this.past, { from: this.last_beat, to: now }]
      : this.past;
  }

  private async beat(): Promise<void> {
    await this.database.query('SELECT');
    const now = Date.now();
    this.past = this.all(now).slice(-STALLS_KEPT);
    this.last_beat = now;
  }
}
