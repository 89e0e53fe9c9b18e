import { currentPrincipal } from '@inquest/access';
import { Bus } from '@inquest/bus';
import {
  CompareBody,
  compareTables,
  IncidentComparison,
  liveNamesIn,
  QueryBody,
  queryLiveSource,
  QueryResult,
  queryTables,
  Refused,
  runIdOf,
  type TablesInput,
  type TablesRequest,
} from '@inquest/contracts';
import { Folds } from '@inquest/service';
import { Body, Controller } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Acts, Reads } from '../http/openapi';
import { Id } from '../http/parameters';
import { RunReader } from '../runs/run-reader';
import { loadWorkspace } from '../workspaces/registered';

@ApiTags('Incidents')
@Controller('v1')
export class TablesController {
  constructor(
    private readonly bus: Bus,
    private readonly folds: Folds,
    private readonly reader: RunReader,
  ) {}

  @Acts('query', {
    summary: 'Run one SELECT on logs, traces, metrics and other files',
    returns: QueryResult,
  })
  async query(
    @Body({ schema: QueryBody }) { sql, ...body }: QueryBody,
  ): Promise<QueryResult> {
    const [live, ...more] = liveNamesIn(body.live);
    const input = await this.inputOf(body);
    if (!live) return this.bus.call(queryTables, { sql, ...input });
    if (more.length > 0 || body.sources)
      throw new Refused({
        code: 'invalid_input',
        field: 'live',
        message:
          "A query in a source's own language goes to one live source, and reads no files.",
      });
    const { workspace } = input;
    return this.bus.call(queryLiveSource, { live, query: sql, workspace });
  }

  @Acts('compare', {
    summary: 'What changed around a time, and in which service',
    returns: IncidentComparison,
  })
  async compare(
    @Body({ schema: CompareBody }) { onset, ...body }: CompareBody,
  ): Promise<IncidentComparison> {
    if (body.run_id && body.live)
      throw new Refused({
        code: 'invalid_input',
        field: 'live',
        message: 'Give either a run or live sources, not both.',
      });
    return this.bus.call(compareTables, {
      onset,
      live: body.live,
      ...(await this.inputOf(body)),
    });
  }

  @Reads('runs/:id/comparison', {
    summary:
      "The comparison that a run started from, with each shift's series and lines",
    returns: IncidentComparison,
  })
  comparison(@Id() run_id: string): Promise<IncidentComparison> {
    return this.compare({ run_id });
  }

  private async inputOf({
    run_id,
    workspace_id,
    live,
    ...rest
  }: TablesRequest): Promise<TablesInput> {
    if (run_id && rest.sources)
      throw new Refused({
        code: 'invalid_input',
        field: 'sources',
        message: 'Give either a run or sources, not both.',
      });
    if (run_id) {
      const { state } = await this.reader.load(runIdOf(run_id));
      return { ...rest, workspace: state.spec?.workspace };
    }
    // A key for one workspace need not name it to reach its live sources.
    const own = live ? currentPrincipal()?.workspace_ids : undefined;
    const id = workspace_id ?? (own?.length === 1 ? own[0] : undefined);
    const registered = id ? await loadWorkspace(this.folds, id) : undefined;
    return { ...rest, workspace: registered?.ref };
  }
}
