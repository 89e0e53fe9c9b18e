import { Bus } from '@inquest/bus';
import {
  commandCall,
  ConfigDraft,
  ConfigView,
  saveConfig,
  SaveConfigBody,
  workspaceStream,
  type Idempotency,
} from '@inquest/contracts';
import { Folds } from '@inquest/service';
import { Body, Controller } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Acts, Reads } from '../http/openapi';
import { Id, IdempotencyKey } from '../http/parameters';
import { loadWorkspace } from './registered';

const commandWorkspace = commandCall(workspaceStream);

@ApiTags('Workspaces')
@Controller('v1/workspaces/:id/config')
export class ConfigsController {
  constructor(
    private readonly bus: Bus,
    private readonly folds: Folds,
  ) {}

  @Reads('', {
    summary: 'The settings that new runs begin with',
    returns: ConfigView,
  })
  async get(@Id() id: string): Promise<ConfigView> {
    return (await loadWorkspace(this.folds, id)).config;
  }

  @Acts('', {
    summary: 'Save the settings, and drop the draft',
    returns: ConfigView,
  })
  async save(
    @Id() workspace_id: string,
    @Body({ schema: SaveConfigBody }) body: SaveConfigBody,
    @IdempotencyKey() idempotency?: Idempotency,
  ): Promise<ConfigView> {
    await this.bus.call(saveConfig, { workspace_id, body, idempotency });
    return this.get(workspace_id);
  }

  @Reads('draft', {
    summary: 'Settings that are being edited',
    returns: ConfigDraft,
  })
  async draft(@Id() id: string): Promise<ConfigDraft> {
    return { settings: (await loadWorkspace(this.folds, id)).draft };
  }

  @Acts('draft', { summary: 'Replace the draft', returns: ConfigDraft })
  async saveDraft(
    @Id() id: string,
    @Body({ schema: ConfigDraft }) body: ConfigDraft,
    @IdempotencyKey() idempotency?: Idempotency,
  ): Promise<ConfigDraft> {
    await this.bus.call(commandWorkspace, {
      id,
      command: { type: 'DraftSettings', ...body },
      idempotency,
    });
    return body;
  }
}
