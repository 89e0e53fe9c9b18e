import { Bus } from '@inquest/bus';
import {
  ChallengeBody,
  FETCH_TIMEOUT_MS,
  RunView,
  startChallenge,
  type Idempotency,
} from '@inquest/contracts';
import { investigations } from '@inquest/rules/investigation';
import { Folds } from '@inquest/service';
import { Body, Controller, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { Acts } from '../http/openapi';
import { Id, IdempotencyKey } from '../http/parameters';
import { WaitSignals } from '../http/wait-signals';
import { RunReader, START_SECONDS } from '../runs/run-reader';

@ApiTags('Investigations')
@Controller('v1/investigations')
export class ChallengesController {
  constructor(
    private readonly bus: Bus,
    private readonly folds: Folds,
    private readonly runs: RunReader,
    private readonly waitSignals: WaitSignals,
  ) {}

  @Acts(':id/challenge', {
    summary: 'Start a run that seeks evidence on each live hypothesis',
    returns: RunView,
    status: 202,
  })
  async start(
    @Id() id: string,
    @Body({ schema: ChallengeBody }) body: ChallengeBody,
    @Res({ passthrough: true }) response: Response,
    @IdempotencyKey() idempotency?: Idempotency,
  ): Promise<RunView> {
    const { run_id } = await this.bus.call(
      { ...startChallenge, timeout_ms: FETCH_TIMEOUT_MS },
      { id, body, idempotency },
    );
    response.location(`/v1/runs/${run_id}`);
    const signal = this.waitSignals.of(response, START_SECONDS);
    // So that the caller's next read of the investigation shows it.
    await this.folds.waitFor(
      investigations,
      id,
      ({ challenges }) => challenges.some((each) => each.run_id === run_id),
      signal,
    );
    return this.runs.viewOnceStarted(run_id, signal);
  }
}
