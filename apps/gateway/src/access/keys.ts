import { currentIdentity } from '@inquest/access';
import {
  FIRST_KEY_ID,
  IDEMPOTENCY_MISMATCH,
  Refused,
  type CreatedKey,
  type CreateKeyBody,
  type Idempotency,
  type KeyView,
} from '@inquest/contracts';
import { ApiKeyEntity, Database, type ApiKeyRow } from '@inquest/event-store';
import { Quotas } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { createHmac } from 'node:crypto';
import { IsNull } from 'typeorm';
import { Credentials, principalOf } from './credentials';
import { hashOf, randomSecret } from './secrets';

/** Derived, so that a repeated request can be given the same key although none is stored. */
const deriveKey = (salt: string, makers_key: string) =>
  `inq_${createHmac('sha256', salt).update(makers_key).digest('base64url')}`;

@Injectable()
export class Keys {
  constructor(
    private readonly database: Database,
    private readonly credentials: Credentials,
    private readonly quotas: Quotas,
  ) {}

  async create(
    body: CreateKeyBody,
    makers_key: string,
    idempotency?: Idempotency,
  ): Promise<CreatedKey> {
    if (body.id === FIRST_KEY_ID) throw taken(body.id);
    const salt = randomSecret();
    const row: ApiKeyRow = {
      ...body,
      salt,
      hash: hashOf(deriveKey(salt, makers_key)),
      idempotency_key: idempotency?.key ?? null,
      fingerprint: idempotency?.fingerprint ?? null,
      created_at: new Date(),
      created_by: currentIdentity().actor,
      revoked_at: null,
      revoked_by: null,
    };
    const stored = await this.database.use(async ({ manager }) => {
      const insert = manager.createQueryBuilder().insert().into(ApiKeyEntity);
      await insert.values(row).orIgnore().execute();
      return manager.findOneBy(
        ApiKeyEntity,
        idempotency ? { idempotency_key: idempotency.key } : { salt },
      );
    });
    if (!stored) throw taken(body.id);
    const api_key = deriveKey(stored.salt, makers_key);
    if (
      stored.fingerprint !== row.fingerprint ||
      stored.hash !== hashOf(api_key)
    )
      throw new Refused(IDEMPOTENCY_MISMATCH);
    return { ...(await this.view(stored)), api_key };
  }

  async list(): Promise<KeyView[]> {
    const rows = await this.database.use(({ manager }) =>
      manager.find(ApiKeyEntity, { order: { created_at: 'DESC' } }),
    );
    return Promise.all(rows.map((row) => this.view(row)));
  }

  async revoke(id: string): Promise<KeyView> {
    const row = await this.database.use(async ({ manager }) => {
      await manager.update(
        ApiKeyEntity,
        { id, revoked_at: IsNull() },
        { revoked_at: new Date(), revoked_by: currentIdentity().actor },
      );
      return manager.findOneBy(ApiKeyEntity, { id });
    });
    if (!row) {
      // What was typed is not repeated, since it may be the key itself.
      const message =
        id === FIRST_KEY_ID
          ? `The key ${id} is INQUEST_API_KEY. To withdraw it, start the gateway with another value.`
          : 'There is no key of that name. `inquest keys` lists the names.';
      throw new Refused({ code: 'not_found', message });
    }
    this.credentials.announceWithdrawal();
    return this.view(row);
  }

  private async view(row: ApiKeyRow): Promise<KeyView> {
    const principal = principalOf(row);
    return {
      id: row.id,
      ...principal,
      tokens_today: await this.quotas.tokensToday(principal.actor),
      created_at: row.created_at.toISOString(),
      created_by: row.created_by,
      revoked_at: row.revoked_at?.toISOString() ?? null,
      revoked_by: row.revoked_by,
    };
  }
}

const taken = (id: string) =>
  new Refused({
    code: 'name_taken',
    field: 'id',
    message: `There is, or was, a key named ${id}. Choose another name.`,
  });
