import { AgentActivity, pageOf, type Page } from '@inquest/contracts';
import { activityOf, attempts } from '@inquest/rules/attempt';
import { attemptIdFor, jobsOut, ROLE_OF } from '@inquest/rules/run';
import { Folds } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Reads } from '../http/openapi';
import { Id } from '../http/parameters';
import { RunReader } from './run-reader';

@ApiTags('Runs')
@Controller('v1/runs/:id')
export class RunAgentsController {
  constructor(
    private readonly reader: RunReader,
    private readonly folds: Folds,
  ) {}

  @Reads('agents', {
    summary: "What each of a run's agents is doing now",
    returns: pageOf(AgentActivity),
  })
  async agents(@Id() id: string): Promise<Page<AgentActivity>> {
    const { state: run } = await this.reader.load(id);
    const items = (run.stop ? [] : jobsOut(run)).map(async (job) => {
      const { state } = await this.folds.load(
        attempts,
        attemptIdFor(run, job.id),
      );
      return {
        job_id: job.id,
        node_id: job.node_id,
        role: ROLE_OF[job.task],
        ...activityOf(state, Date.now()),
      };
    });
    return { items: await Promise.all(items), next_cursor: null };
  }
}
