import { Bus } from '@inquest/bus';
import {
  checkCitations,
  measureAttempts,
  Refused,
  traceCitations,
  type RunCommand,
  type TracedCitation,
} from '@inquest/contracts';
import { hasHistory } from '@inquest/rules/evidence';
import {
  attemptIdFor,
  citationsToReport,
  jobsOut,
  runs,
  runSpecOf,
} from '@inquest/rules/run';
import { Folds } from '@inquest/service';
import { Injectable } from '@nestjs/common';

/** A report is not held back for longer than this by the last check of its sources. */
const LAST_CHECK_TIMEOUT_MS = 5000;

/** Adds to a command what only an executor can know, so that the rules need not ask. */
@Injectable()
export class RunFacts {
  constructor(
    private readonly folds: Folds,
    private readonly bus: Bus,
  ) {}

  async complete(run_id: string, command: RunCommand): Promise<RunCommand> {
    switch (command.type) {
      case 'FinishRun':
        return { ...command, citations: await this.recheckSources(run_id) };
      case 'CheckClock': {
        const { state: run } = await this.folds.load(runs, run_id);
        const attempt_ids = jobsOut(run).map((job) =>
          attemptIdFor(run, job.id),
        );
        return {
          ...command,
          intervals: await this.bus.call(measureAttempts, { attempt_ids }),
        };
      }
      default:
        return command;
    }
  }

  private async recheckSources(
    run_id: string,
  ): Promise<TracedCitation[] | undefined> {
    const { state: run } = await this.folds.load(runs, run_id);
    const { workspace } = runSpecOf(run);
    const citations = await this.bus
      .call(
        { ...checkCitations, timeout_ms: LAST_CHECK_TIMEOUT_MS },
        { workspace, citations: citationsToReport(run), quick: true },
      )
      .catch(unlessRefused);
    if (!citations?.length || !hasHistory(workspace)) return citations;
    const traced = await this.bus
      .call(traceCitations, { workspace, citations })
      .catch(unlessRefused);
    return traced ?? citations;
  }
}

function unlessRefused(error: unknown): undefined {
  if (error instanceof Refused) return undefined;
  throw error;
}
