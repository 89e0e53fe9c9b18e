import {
  CreatedKey,
  CreateKeyBody,
  KeyView,
  pageOf,
  Refused,
  type Idempotency,
  type Page,
} from '@inquest/contracts';
import { workspaces } from '@inquest/rules/workspace';
import { Folds } from '@inquest/service';
import { Body, Controller, Header, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { Acts, Reads } from '../http/openapi';
import { Id, IdempotencyKey } from '../http/parameters';
import { noSuchWorkspace } from '../workspaces/registered';
import { Keys } from './keys';
import { bearerOf } from './secrets';

@ApiTags('Access')
@Controller('v1/keys')
export class KeysController {
  constructor(
    private readonly keys: Keys,
    private readonly folds: Folds,
  ) {}

  @Acts('', { summary: 'Make an API key', returns: CreatedKey, status: 201 })
  @Header('Cache-Control', 'no-store')
  async create(
    @Body({ schema: CreateKeyBody }) body: CreateKeyBody,
    @Req() request: Request,
    @IdempotencyKey() idempotency?: Idempotency,
  ): Promise<CreatedKey> {
    for (const id of body.workspace_ids ?? []) {
      if ((await this.folds.load(workspaces, id)).state.registered) continue;
      throw new Refused({
        code: 'workspace_missing',
        field: 'workspace_ids',
        message: noSuchWorkspace(id),
      });
    }
    return this.keys.create(body, bearerOf(request), idempotency);
  }

  @Reads('', { summary: 'API keys, newest first', returns: pageOf(KeyView) })
  async list(): Promise<Page<KeyView>> {
    return { items: await this.keys.list(), next_cursor: null };
  }

  @Acts(':id/revoke', {
    summary: 'Withdraw a key, and every sign-in made with it',
    returns: KeyView,
  })
  revoke(@Id() id: string): Promise<KeyView> {
    return this.keys.revoke(id.toLowerCase());
  }
}
