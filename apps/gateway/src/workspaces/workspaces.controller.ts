import { Bus } from '@inquest/bus';
import {
  pageOf,
  PageQuery,
  registerWorkspace,
  RegisterWorkspaceBody,
  SearchQuery,
  SearchResults,
  searchWorkspace,
  workspaceStream,
  WorkspaceView,
  type Idempotency,
  type Page,
} from '@inquest/contracts';
import { Listings } from '@inquest/event-store';
import { Folds } from '@inquest/service';
import { timestamp } from '@inquest/text';
import { Body, Controller, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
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
    summary: 'The ranked passages that agents would be given',
    returns: SearchResults,
  })
  async search(
    @Id() id: string,
    @Query({ schema: SearchQuery }) { q, limit }: SearchQuery,
  ): Promise<SearchResults> {
    const { ref } = await loadWorkspace(this.folds, id);
    return this.bus.call(searchWorkspace, { workspace: ref, query: q, limit });
  }
}
