import { Controller, Get, Res } from '@nestjs/common';
import type { Response } from 'express';
import { ServiceContext } from './context';
import { Readiness } from './readiness';

@Controller()
export class HealthController {
  constructor(
    private readonly context: ServiceContext,
    private readonly readiness: Readiness,
  ) {}

  /** Restarting a service mends no outage, so this asks nothing of the servers. */
  @Get('healthz')
  health() {
    return { service: this.context.name };
  }

  @Get('readyz')
  async ready(@Res({ passthrough: true }) response: Response) {
    const checks = await this.readiness.check();
    const ready = Object.values(checks).every(Boolean);
    response.status(ready ? 200 : 503);
    return { service: this.context.name, ready, ...checks };
  }
}
