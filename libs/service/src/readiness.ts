import { Bus } from '@inquest/bus';
import { Database } from '@inquest/event-store';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { ServiceContext } from './context';

const PROBE_TIMEOUT_MS = 2000;

@Injectable()
export class Readiness {
  constructor(
    private readonly context: ServiceContext,
    private readonly database: Database,
    private readonly bus: Bus,
  ) {}

  async check() {
    const answers = this.database.query('SELECT').then(
      () => true,
      () => false,
    );
    return {
      database: await Promise.race([
        answers,
        sleep(PROBE_TIMEOUT_MS, false, { ref: false }),
      ]),
      bus: this.bus.isConnected,
      accepting: !this.context.stopping.aborted,
    };
  }
}
