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

  /** A load balancer asks with `?exclude=disk`: a full disk must not keep callers from reading and deleting. */
  @Get('readyz')
  async ready(@Res({ passthrough: true }) response: Response) {
    const { exclude } = response.req.query;
    const checks = Object.entries(await this.readiness.check());
    const ready = checks.every(
      ([name, problem]) => !problem || name === exclude,
    );
    response.status(ready ? 200 : 503);
    return {
      service: this.context.name,
      ready,
      ...Object.fromEntries(checks.map(([name, problem]) => [name, !problem])),
      problems: checks.flatMap(([, problem]) => problem ?? []),
    };
  }
}
