import { Bus } from '@inquest/bus';
import { Database } from '@inquest/event-store';
import { Controller, Get, Res } from '@nestjs/common';
import type { Response } from 'express';
import { setTimeout as sleep } from 'node:timers/promises';
import { ServiceContext } from './context';

const PROBE_TIMEOUT_MS = 2000;

@Controller()
export class HealthController {
  constructor(
    private readonly context: ServiceContext,
    private readonly database: Database,
    private readonly bus: Bus,
  ) {}

  /** Restarting a service mends no outage, so this asks nothing of the servers. */
  @Get('healthz')
  health() {
    return { service: this.context.name };
  }

  @Get('readyz')
  async readiness(@Res({ passthrough: true }) response: Response) {
    const answers = this.database.query('SELECT').then(
      () => true,
      () => false,
    );
    const checks = {
      database: await Promise.race([
        answers,
        sleep(PROBE_TIMEOUT_MS, false, { ref: false }),
      ]),
      bus: this.bus.isConnected,
      accepting: !this.context.stopping.aborted,
    };
    const ready = Object.values(checks).every(Boolean);
    response.status(ready ? 200 : 503);
    return { service: this.context.name, ready, ...checks };
  }
}
