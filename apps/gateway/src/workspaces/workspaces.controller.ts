import { Bus } from '@inquest/bus';
import {
  HistoryResults,
  pageOf,
  PageQuery,
  registerWorkspace,
  RegisterWorkspaceBody,
  searchHistory,
  SearchQuery,
  SearchResults,
  searchWorkspace,
  workspaceStream,
  WorkspaceView,
  type Idempotency,
  type Page,
} from '@inquest/contracts';
import { Listings } from '@inquest/event-store';
import { withMore } from '@inquest/rules/evidence';
import { Folds } from '@inquest/service';
import { timestamp } from '@inquest/text';
import { Body, Controller, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Acts, Reads } from '../http/openapi';
import { Id, IdempotencyKey } from '../http/parameters';
import { loadWorkspace } from './registered';

@ApiTags('Workspaces')
@Controller('v1/workspaces')
export class WorkspacesController {
  constructor(
    private readonly bus: Bus,
    private readonly folds: Folds,
    private readonly listings: Listings,
  ) {}

  @Acts('', {
    summary:
      'Register a folder or a repository. The same one always gets the same id',
    returns: WorkspaceView,
  })
  async register(
    @Body({ schema: RegisterWorkspaceBody }) body: RegisterWorkspaceBody,
    @IdempotencyKey() idempotency?: Idempotency,
  ): Promise<WorkspaceView> {
    const { id } = await this.bus.call(registerWorkspace, {
      ...body,
      idempotency,
    });
    return this.get(id);
  }

  @Reads('', {
    summary: 'Workspaces, newest first',
    returns: pageOf(WorkspaceView),
  })
  async list(
    @Query({ schema: PageQuery }) query: PageQuery,
  ): Promise<Page<WorkspaceView>> {
    const { items, next_cursor } = await this.listings.page(
      { kind: workspaceStream.kind },
      query,
    );
    return {
      items: await Promise.all(items.map(({ id }) => this.get(id))),
      next_cursor,
    };
  }

  @Reads(':id', { summary: 'One workspace', returns: WorkspaceView })
  async get(@Id() id: string): Promise<WorkspaceView> {
    const { ref, at } = await loadWorkspace(this.folds, id);
    return { ...ref, created_at: timestamp(at) };
  }

  @Reads(':id/search', {
    summary:
      'The ranked passages that agents would be given, or the commits that added or removed a text',
    returns: z.union([SearchResults, HistoryResults]),
  })
  async search(
    @Id() id: string,
    @Query({ schema: SearchQuery }) query: SearchQuery,
  ): Promise<SearchResults | HistoryResults> {
    const { q = '', history, limit, more_workspace_ids = [] } = query;
    const refOf = async (each: string) =>
      (await loadWorkspace(this.folds, each)).ref;
    const workspace = withMore(
      await refOf(id),
      await Promise.all(more_workspace_ids.map(refOf)),
    );
    if (history)
      return this.bus.call(searchHistory, { workspace, query: history, limit });
    return this.bus.call(searchWorkspace, { workspace, query: q, limit });
  }
}
