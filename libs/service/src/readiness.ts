import { Bus } from '@inquest/bus';
import { Database } from '@inquest/event-store';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { ServiceContext } from './context';
import { Disk } from './disk';

const PROBE_TIMEOUT_MS = 2000;

@Injectable()
export class Readiness {
  constructor(
    private readonly context: ServiceContext,
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly disk: Disk,
  ) {}

  /** By name, why each check fails, if it does. */
  async check(): Promise<Record<string, string | undefined>> {
    const database = Promise.race([
      this.database.query('SELECT').then(
        () => undefined,
        (error: Error) => error.message,
      ),
      sleep(PROBE_TIMEOUT_MS, 'The database is not answering.', { ref: false }),
    ]);
    return {
      database: await database,
      bus: this.bus.isConnected ? undefined : 'NATS cannot be reached.',
      disk: await this.disk.problem(),
      accepting: this.context.stopping.aborted
        ? 'The service is stopping.'
        : undefined,
    };
  }
}
