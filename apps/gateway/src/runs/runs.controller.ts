import { currentIdentity } from '@inquest/access';
import { Bus } from '@inquest/bus';
import {
  AskBody,
  FETCH_TIMEOUT_MS,
  pageOf,
  RunQuery,
  RunsQuery,
  runStream,
  RunSummary,
  RunView,
  startRun,
  StartRunBody,
  type Idempotency,
  type Page,
} from '@inquest/contracts';
import { Listings } from '@inquest/event-store';
import { phaseOf } from '@inquest/rules/run';
import { workspaces } from '@inquest/rules/workspace';
import { Folds } from '@inquest/service';
import { Body, Controller, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { Warnings } from '../http/door';
import { Acts, Reads } from '../http/openapi';
import { Id, IdempotencyKey } from '../http/parameters';
import { WaitSignals } from '../http/wait-signals';
import { mayFetch } from './may-fetch';
import { runSummary } from './run-summary';
import { RunReader, START_SECONDS } from './run-reader';

@ApiTags('Runs')
@Controller('v1/runs')
export class RunsController {
  constructor(
    private readonly bus: Bus,
    private readonly folds: Folds,
    private readonly reader: RunReader,
    private readonly listings: Listings,
    private readonly waitSignals: WaitSignals,
  ) {}

  @Acts('', { summary: 'Start a run', returns: RunView, status: 202 })
  async start(
    @Body({ schema: StartRunBody }) body: StartRunBody,
    @Res({ passthrough: true }) response: Response,
    @IdempotencyKey() idempotency?: Idempotency,
    @Warnings() warnings?: string[],
  ): Promise<RunView> {
    const timeout_ms = await this.startTimeout(body);
    const { run_id } = await this.bus.call(
      { ...startRun, timeout_ms },
      { body, idempotency },
    );
    response.location(`/v1/runs/${run_id}`);
    const run = await this.reader.viewOnceStarted(
      run_id,
      this.waitSignals.of(response, START_SECONDS),
    );
    return { ...run, warnings };
  }

  @Acts(':id/ask', {
    summary:
      "Start a follow-up with tools, on an ended run's sources, claims and models",
    returns: RunView,
    status: 202,
  })
  async ask(
    @Id() follow_up_to: string,
    @Body({ schema: AskBody }) { question, ...options }: AskBody,
    @Res({ passthrough: true }) response: Response,
    @IdempotencyKey() idempotency?: Idempotency,
    @Warnings() warnings?: string[],
  ): Promise<RunView> {
    const { workspace_id } = await this.reader.view(follow_up_to);
    const body = { ...options, workspace_id, follow_up_to, problem: question };
    return this.start(body, response, idempotency, warnings);
  }

  @Reads('', { summary: 'Runs, newest first', returns: pageOf(RunSummary) })
  async list(
    @Query({ schema: RunsQuery }) query: RunsQuery,
  ): Promise<Page<RunSummary>> {
    const { workspace_id, session_id, phase, mine } = query;
    const actor = mine ? currentIdentity().actor : undefined;
    const page = await this.listings.page(
      { kind: runStream.kind, workspace_id, session_id, status: phase, actor },
      query,
    );
    return { ...page, items: page.items.map(runSummary) };
  }

  @Reads(':id', {
    summary: 'A run: now, once it ends or pauses, or as it once stood',
    returns: RunView,
  })
  get(
    @Id() id: string,
    @Query({ schema: RunQuery }) { wait, at }: RunQuery,
    @Res({ passthrough: true }) response: Response,
  ): Promise<RunView> {
    if (at !== undefined) return this.reader.viewAt(id, at);
    if (!wait) return this.reader.view(id);
    return this.reader.viewWhen(
      id,
      (run) => phaseOf(run) !== 'running',
      this.waitSignals.of(response, wait),
    );
  }

  private async startTimeout(body: StartRunBody): Promise<number | undefined> {
    const workspace = body.workspace_id
      ? (await this.folds.load(workspaces, body.workspace_id)).state
      : undefined;
    const usual = {
      git_url: workspace?.registered?.ref.git_url,
      live: workspace?.config.settings.live,
    };
    return mayFetch(body, usual) ? FETCH_TIMEOUT_MS : undefined;
  }
}
