import { Answers } from '@inquest/bus';
import { startRun, type InputOf } from '@inquest/contracts';
import { Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { newId } from '../ids';
import { RunRequests } from './run-requests';

@Controller()
export class RunRequestsController {
  constructor(
    private readonly streams: Streams,
    private readonly requests: RunRequests,
  ) {}

  @Answers(startRun)
  async start({ body, idempotency }: InputOf<typeof startRun>) {
    const run_id = newId('run', idempotency?.key);
    if (!(await this.streams.isRepeat(idempotency)))
      await this.requests.start(run_id, body, idempotency);
    return { run_id };
  }
}
