import {
  ACCESS_SCOPES,
  type AccessScope,
  type Principal,
  type Refusal,
} from '@inquest/contracts';
import { abridge } from '@inquest/text';

/** The kinds of stream that belong to someone. Every other stream is part of one of these. */
export const OWNED_KINDS = [
  'workspace',
  'session',
  'run',
  'investigation',
] as const;
export type OwnedKind = (typeof OWNED_KINDS)[number];

export interface Named {
  kind: OwnedKind;
  id: string;
  /** Where the request named it, if not in its path. */
  field?: string;
}

export interface Owner {
  workspace_id: string | null;
  /** A run's further repositories. */
  more_workspace_ids?: string[];
  actor: string;
}

export const scopeCovers = (held: AccessScope, needed: AccessScope): boolean =>
  ACCESS_SCOPES.indexOf(held) >= ACCESS_SCOPES.indexOf(needed);

export const weakerScope = (a: AccessScope, b: AccessScope): AccessScope =>
  scopeCovers(a, b) ? b : a;

export const reachesAll = ({ scope, workspace_ids }: Principal): boolean =>
  scope === 'admin' && !workspace_ids;

/** What has no workspace belongs to whoever made it. `Listings` has the same rule in SQL. */
export function reaches(principal: Principal, owner: Owner): boolean {
  if (reachesAll(principal)) return true;
  if (owner.workspace_id === null) return owner.actor === principal.actor;
  return [owner.workspace_id, ...(owner.more_workspace_ids ?? [])].every(
    (id) => principal.workspace_ids?.includes(id) ?? true,
  );
}

/** The same words whether it is someone else's or does not exist. */
export const outOfReach = ({ kind, id, field }: Named): Refusal => ({
  code: 'not_found',
  field,
  message: `There is no ${kind} ${abridge(id, 200)} that this key may use. GET /v1/me shows its workspaces.`,
});
