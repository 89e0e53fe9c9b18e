import { Bus } from '@inquest/bus';
import {
  commandCall,
  resumeRun,
  ResumeRunBody,
  RunInputBody,
  runStream,
  RunView,
  type Idempotency,
  type RunCommand,
} from '@inquest/contracts';
import { Body, Controller, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { Warnings } from '../http/door';
import { Acts } from '../http/openapi';
import { Id, IdempotencyKey } from '../http/parameters';
import { WaitSignals } from '../http/wait-signals';
import { RunReader } from './run-reader';

/** A run that a command stops has its report as soon as its sources are checked. */
const REPORT_SECONDS = 10;

const commandRun = commandCall(runStream);

@ApiTags('Runs')
@Controller('v1/runs/:id')
export class RunControlsController {
  constructor(
    private readonly bus: Bus,
    private readonly reader: RunReader,
    private readonly waitSignals: WaitSignals,
  ) {}

  @Acts('pause', {
    summary: 'Start no new job, and let those under way finish',
    returns: RunView,
  })
  pause(
    @Id() id: string,
    @Res({ passthrough: true }) response: Response,
    @IdempotencyKey() key?: Idempotency,
  ) {
    return this.send(id, { type: 'PauseRun' }, response, key);
  }

  @Acts('resume', {
    summary: 'Answer a pause with one of its choices',
    returns: RunView,
  })
  async resume(
    @Id() id: string,
    @Body({ schema: ResumeRunBody }) body: ResumeRunBody,
    @Res({ passthrough: true }) response: Response,
    @IdempotencyKey() key?: Idempotency,
  ) {
    await this.bus.call(resumeRun, { run_id: id, body, idempotency: key });
    const run = await this.settled(id, response);
    if (run.next_run_id)
      await this.reader.viewOnceStarted(
        run.next_run_id,
        this.waitSignals.of(response, REPORT_SECONDS),
      );
    return run;
  }

  @Acts('inputs', {
    summary: 'Say something to a run. It pauses, and asks what to make of it',
    returns: RunView,
  })
  async input(
    @Id() id: string,
    @Body({ schema: RunInputBody }) { text, as_constraint }: RunInputBody,
    @Res({ passthrough: true }) response: Response,
    @IdempotencyKey() key?: Idempotency,
    @Warnings() warnings?: string[],
  ): Promise<RunView> {
    const command = { type: 'AddInput', text, as_constraint } as const;
    return { ...(await this.send(id, command, response, key)), warnings };
  }

  @Acts('cancel', {
    summary: 'Stop now, and report what there is',
    returns: RunView,
  })
  cancel(
    @Id() id: string,
    @Res({ passthrough: true }) response: Response,
    @IdempotencyKey() key?: Idempotency,
  ) {
    return this.send(id, { type: 'CancelRun' }, response, key);
  }

  private async send(
    id: string,
    command: RunCommand,
    response: Response,
    idempotency?: Idempotency,
  ): Promise<RunView> {
    await this.bus.call(commandRun, { id, command, idempotency });
    return this.settled(id, response);
  }

  private settled(id: string, response: Response): Promise<RunView> {
    return this.reader.viewWhen(
      id,
      (run) => !run.stop || run.report !== undefined,
      this.waitSignals.of(response, REPORT_SECONDS),
    );
  }
}
