/** Each includes those before it. */
export const ACCESS_SCOPES = ['read', 'write', 'admin'] as const;
export type AccessScope = (typeof ACCESS_SCOPES)[number];

export const MAX_DAILY_TOKENS = 1e12;

/** Who is calling, and what they may do. It travels with every call that they cause. */
export interface Principal {
  /** Events record it, and limits are counted by it. */
  actor: string;
  scope: AccessScope;
  /** Null: every workspace. */
  workspace_ids: string[] | null;
  /** Null: no allowance to keep within. */
  daily_tokens: number | null;
}

/** The name of `INQUEST_API_KEY`. */
export const FIRST_KEY_ID = 'admin';

export const actorOfKey = (id: string): string => `key:${id}`;
