import {
  OFFLINE_MODEL,
  type Idempotency,
  type SaveConfigBody,
} from '@inquest/contracts';
import { workspaces } from '@inquest/rules/workspace';
import { Streams } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { ModelResolver } from '../runs/model-resolver';

@Injectable()
export class Configs {
  constructor(
    private readonly streams: Streams,
    private readonly models: ModelResolver,
  ) {}

  /** Every model that the settings name must resolve. They need not name one for every role. */
  async save(
    workspace_id: string,
    { settings, base_revision, profile_id }: SaveConfigBody,
    idempotency?: Idempotency,
  ): Promise<void> {
    const { model = OFFLINE_MODEL } = settings;
    await this.models.resolve({ ...settings, model, profile_id });
    await this.streams.execute(
      workspaces,
      workspace_id,
      { type: 'SaveSettings', settings, base_revision },
      idempotency,
    );
  }
}
