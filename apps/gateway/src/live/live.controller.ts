import { Bus } from '@inquest/bus';
import {
  checkLiveSources,
  listLiveChoices,
  LiveChoices,
  LiveChoicesQuery,
  LiveSourceList,
} from '@inquest/contracts';
import { Folds } from '@inquest/service';
import { Controller, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Reads } from '../http/openapi';
import { loadWorkspace } from '../workspaces/registered';

@ApiTags('Incidents')
@Controller('v1/live-sources')
export class LiveController {
  constructor(
    private readonly bus: Bus,
    private readonly folds: Folds,
  ) {}

  @Reads('', {
    summary: 'The live sources, each checked by a request to it',
    returns: LiveSourceList,
  })
  check(): Promise<LiveSourceList> {
    return this.bus.call(checkLiveSources, {});
  }

  @Reads('choices', {
    summary: 'The live sources that the caller may name. None is asked',
    returns: LiveChoices,
  })
  async choices(
    @Query({ schema: LiveChoicesQuery }) { workspace_id }: LiveChoicesQuery,
  ): Promise<LiveChoices> {
    const registered = workspace_id
      ? await loadWorkspace(this.folds, workspace_id)
      : undefined;
    return this.bus.call(listLiveChoices, { workspace: registered?.ref });
  }
}
