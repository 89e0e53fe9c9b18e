import { Activity, runStream } from '@inquest/contracts';
import { Database } from '@inquest/event-store';
import { Controller, Injectable } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { RequestHandler } from 'express';
import { Reads } from './http/openapi';

@Injectable()
export class LastRequest {
  at = Date.now();

  readonly record: RequestHandler = (request, _response, next) => {
    if (request.path !== '/activity') this.at = Date.now();
    next();
  };
}

/** What a supervisor asks before it stops an idle stack. */
@ApiTags('Operations')
@Controller('v1/activity')
export class ActivityController {
  constructor(
    private readonly database: Database,
    private readonly lastRequest: LastRequest,
  ) {}

  @Reads('', { summary: 'Whether anything is going on', returns: Activity })
  async get(): Promise<Activity> {
    const [row] = await this.database.query<{ unfinished: number }>(
      `SELECT ((SELECT count(*) FROM listings WHERE kind = $1 AND status IN ('running', 'paused'))
             + (SELECT count(*) FROM attempt_queue))::int AS unfinished`,
      [runStream.kind],
    );
    return {
      unfinished: row?.unfinished ?? 0,
      idle_seconds: (Date.now() - this.lastRequest.at) / 1000,
    };
  }
}
