import { Answers } from '@inquest/bus';
import { resumeRun, startRun, type InputOf } from '@inquest/contracts';
import { Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { newId } from '../ids';
import { PauseAnswers } from './pause-answers';
import { RunRequests } from './run-requests';

@Controller()
export class RunRequestsController {
  constructor(
    private readonly streams: Streams,

    private readonly requests: RunRequests,
    private readonly answers: PauseAnswers,
  ) {}

  @Answers(startRun)
  async start({ body, idempotency, ...extras }: InputOf<typeof startRun>) {
    const run_id = newId('run', idempotency?.key);
    if (!(await this.streams.isRepeat(idempotency)))
      await this.requests.start(run_id, body, idempotency, extras);
    return { run_id };
  }

  @Answers(resumeRun)
  async resume({ run_id, body, idempotency }: InputOf<typeof resumeRun>) {
    await this.answers.resume(run_id, body, idempotency);
    return {};
  }
}
