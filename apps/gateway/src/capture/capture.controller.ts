import {
  CapturedRequest,
  captureStream,
  Name,
  pageOf,
  Refused,
  type Page,
} from '@inquest/contracts';
import { EventStore } from '@inquest/event-store';
import { MEMORY_JOB_ID } from '@inquest/rules/memory';
import { attemptIdFor, runSpecOf } from '@inquest/rules/run';
import { Controller, Param } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Reads } from '../http/openapi';
import { Id } from '../http/parameters';
import { RunReader } from '../runs/run-reader';

@ApiTags('Runs')
@Controller('v1/runs/:id/attempts/:job_id/capture')
export class CaptureController {
  constructor(
    private readonly reader: RunReader,
    private readonly store: EventStore,
  ) {}

  @Reads('', {
    summary: 'The exact bodies that one job sent and received',
    returns: pageOf(CapturedRequest),
  })
  async get(
    @Id() id: string,
    @Param('job_id', { schema: Name }) typed: string,
  ): Promise<Page<CapturedRequest>> {
    const { state: run } = await this.reader.load(id);
    if (!runSpecOf(run).capture) {
      const message = `Run ${id} was not captured. Start a run with --capture, or "capture": true.`;
      throw new Refused({ code: 'not_found', message });
    }
    const job_ids = [...Object.keys(run.jobs), MEMORY_JOB_ID];
    const job_id = job_ids.find(
      (each) => each.toLowerCase() === typed.toLowerCase(),
    );
    if (!job_id) {
      const message = `Run ${id} has no job ${typed}. Choose from ${job_ids.join(', ')}.`;
      throw new Refused({ code: 'not_found', field: 'job_id', message });
    }
    const recorded = await this.store.read(
      captureStream,
      attemptIdFor(run, job_id),
    );
    return {
      items: recorded.map(({ event }) => CapturedRequest.parse(event)),
      next_cursor: null,
    };
  }
}
