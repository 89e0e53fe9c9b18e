import type { AccessScope, Principal } from '@inquest/contracts';
import { EntitySchema } from 'typeorm';

export interface ApiKeyRow extends Omit<Principal, 'actor'> {
  id: string;
  hash: string;
  salt: string;
  idempotency_key: string | null;
  fingerprint: string | null;
  created_at: Date;
  created_by: string;
  revoked_at: Date | null;
  revoked_by: string | null;
}

export const ApiKeyEntity = new EntitySchema<ApiKeyRow>({
  name: 'api_key',
  tableName: 'api_keys',
  columns: {
    id: { type: 'text', primary: true },
    hash: { type: 'text', unique: true },
    salt: { type: 'text' },
    scope: { type: 'text' },
    workspace_ids: { type: 'text', array: true, nullable: true },
    daily_tokens: { type: 'float8', nullable: true },
    idempotency_key: { type: 'text', nullable: true, unique: true },
    fingerprint: { type: 'text', nullable: true },
    created_at: { type: 'timestamptz' },
    created_by: { type: 'text' },
    revoked_at: { type: 'timestamptz', nullable: true },
    revoked_by: { type: 'text', nullable: true },
  },
});

/** A one-time code, or the token that it became. It is good only while its key is. */
export interface SignInRow {
  hash: string;
  kind: 'code' | 'token';
  key_hash: string;
  scope: AccessScope;
  expires_at: Date;
}

export const SignInEntity = new EntitySchema<SignInRow>({
  name: 'sign_in',
  tableName: 'sign_ins',
  columns: {
    hash: { type: 'text', primary: true },
    kind: { type: 'text' },
    key_hash: { type: 'text' },
    scope: { type: 'text' },
    expires_at: { type: 'timestamptz' },
  },
});
