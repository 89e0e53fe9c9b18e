import { UsageView } from '@inquest/contracts';
import { attempts } from '@inquest/rules/attempt';
import { MEMORY_JOB_ID } from '@inquest/rules/memory';
import { attemptIdFor, usageView } from '@inquest/rules/run';
import { Environment, Folds } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Reads } from '../http/openapi';
import { Id } from '../http/parameters';
import { RunReader } from './run-reader';

const error =
  'must be a URL that holds {trace_id}, such as http://localhost:16686/trace/{trace_id}';

export const Variables = z.object({
  INQUEST_TRACE_URL: z
    .string()
    .regex(/^https?:\/\/\S*\{trace_id\}\S*$/, { error })
    .optional()
    .describe("Your trace viewer's URL, with `{trace_id}` in it."),
});

@ApiTags('Runs')
@Controller('v1/runs/:id')
export class RunUsageController {
  private readonly trace_url?: string;

  constructor(
    private readonly reader: RunReader,
    private readonly folds: Folds,
    environment: Environment,
  ) {
    this.trace_url = environment.read(Variables).INQUEST_TRACE_URL;
  }

  @Reads('usage', {
    summary: "A run's time, tokens and estimated cost, by role and by node",
    returns: UsageView,
  })
  async usage(@Id() id: string): Promise<UsageView> {
    const { state: run } = await this.reader.load(id);
    const attemptOf = async (job_id: string) =>
      (await this.folds.load(attempts, attemptIdFor(run, job_id))).state;
    const work = await Promise.all(
      Object.values(run.jobs).map(async (job) => ({
        job,
        attempt: await attemptOf(job.id),
      })),
    );
    return usageView(run, work, await attemptOf(MEMORY_JOB_ID), this.trace_url);
  }
}
