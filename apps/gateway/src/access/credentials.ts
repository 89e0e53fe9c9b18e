import { Bus } from '@inquest/bus';
import { actorOfKey, FIRST_KEY_ID, type Principal } from '@inquest/contracts';
import {
  ApiKeyEntity,
  Database,
  SignInEntity,
  type ApiKeyRow,
} from '@inquest/event-store';
import { weakerScope, type CredentialKind } from '@inquest/rules/access';
import { Environment, RequiredText } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { hashOf } from './secrets';

/** A notice can be lost, so no gateway trusts what it has read for longer than this. */
export const TRUSTED_FOR_MS = 2000;
const CACHED_CREDENTIALS = 10_000;
const WITHDRAWN = 'credentials/withdrawn';

export const Settings = z.object({
  INQUEST_API_KEY: RequiredText.min(16, {
    error: 'must be at least 16 characters',
  }).describe(
    'The first key, named `admin`: 16 characters or more. Change it to withdraw the old one.',
  ),
});

export interface Credential {
  kind: CredentialKind;
  hash: string;
  principal: Principal;
}

export const principalOf = (
  key: Pick<ApiKeyRow, 'id' | 'scope' | 'workspace_ids' | 'daily_tokens'>,
): Principal => ({
  actor: actorOfKey(key.id),
  scope: key.scope,
  workspace_ids: key.workspace_ids,
  daily_tokens: key.daily_tokens,
});

/** Finds a secret's owner by its hash, so the time that a comparison takes reveals nothing of a key. */
@Injectable()
export class Credentials {
  private readonly first: Credential;
  private cache = this.newCache();

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    environment: Environment,
  ) {
    this.first = {
      kind: 'key',
      hash: hashOf(environment.read(Settings).INQUEST_API_KEY),
      principal: principalOf({
        id: FIRST_KEY_ID,
        scope: 'admin',
        workspace_ids: null,
        daily_tokens: null,
      }),
    };
    bus.listen(WITHDRAWN, () => (this.cache = this.newCache()));
  }

  async find(hash: string): Promise<Credential | undefined> {
    // A read that a withdrawal overtakes goes into the cache that was thrown away.
    const { cache } = this;
    const known = hash === this.first.hash ? this.first : cache.get(hash);
    if (known) return known;
    const found = (await this.key(hash)) ?? (await this.signIn(hash));
    if (found) cache.set(hash, found);
    return found;
  }

  /** Call it once a credential has stopped being valid. */
  announceWithdrawal(): void {
    this.cache = this.newCache();
    this.bus.notify(WITHDRAWN);
  }

  private newCache() {
    return new LRUCache<string, Credential>({
      max: CACHED_CREDENTIALS,
      ttl: TRUSTED_FOR_MS,
    });
  }

  private async key(hash: string): Promise<Credential | undefined> {
    if (hash === this.first.hash) return this.first;
    const key = await this.database.use(({ manager }) =>
      manager.findOneBy(ApiKeyEntity, { hash }),
    );
    if (!key || key.revoked_at) return undefined;
    return { kind: 'key', hash, principal: principalOf(key) };
  }

  private async signIn(hash: string): Promise<Credential | undefined> {
    const signIn = await this.database.use(({ manager }) =>
      manager.findOneBy(SignInEntity, { hash }),
    );
    if (!signIn || signIn.expires_at <= new Date()) return undefined;
    const key = await this.key(signIn.key_hash);
    if (!key) return undefined;
    const scope = weakerScope(signIn.scope, key.principal.scope);
    return { kind: signIn.kind, hash, principal: { ...key.principal, scope } };
  }
}
