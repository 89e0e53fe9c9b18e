import { currentPrincipal } from '@inquest/access';
import { Refused, type Principal } from '@inquest/contracts';
import { Database, EVENT_DATA, MORE_WORKSPACE_IDS } from '@inquest/event-store';
import {
  outOfReach,
  OWNED_KINDS,
  reaches,
  reachesAll,
  type Named,
  type Owner,
} from '@inquest/rules/access';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';

const CACHED_OWNERS = 10_000;

/** What was deleted keeps its owner, who is told so. */
const LISTED_OWNER = `SELECT workspace_id, actor, ${MORE_WORKSPACE_IDS} AS more_workspace_ids
                      FROM listings AS listing WHERE kind = $1 AND id = $2
                      UNION ALL SELECT workspace_id, actor, '{}' FROM deletions WHERE scope = $2`;

/** Sessions are in no list. The first event of each names its workspace. */
const SESSION_OWNER = `SELECT ${EVENT_DATA}->>'workspace_id' AS workspace_id, actor FROM events
                       WHERE kind = $1 AND stream_id = $2 AND version = 1`;

/** Keeps a caller to what is theirs. */
@Injectable()
export class OwnershipCheck {
  /** An owner never changes, except that a pruned session's name is free again. */
  private readonly owners = new LRUCache<string, Owner>({ max: CACHED_OWNERS });

  constructor(private readonly database: Database) {}

  /** For an id that a request names. A session's name is the caller's to choose, so it may be new. */
  async require(principal: Principal, named: Named): Promise<void> {
    if (reachesAll(principal)) return;
    const owner = await this.ownerOf(named);
    const isAllowed = owner
      ? reaches(principal, owner)
      : named.kind === 'session' || !principal.workspace_ids;
    if (!isAllowed) throw new Refused(outOfReach(named));
  }

  /** For a stream about to be used. This catches the ids that only a service sees, as in a slash command. */
  async requireStream(stream_kind: string, id: string): Promise<void> {
    const principal = currentPrincipal();
    const kind = OWNED_KINDS.find((owned) => owned === stream_kind);
    if (!principal || !kind || reachesAll(principal)) return;
    const owner = await this.ownerOf({ kind, id });
    if (owner && !reaches(principal, owner))
      throw new Refused(outOfReach({ kind, id }));
  }

  private async ownerOf({ kind, id }: Named): Promise<Owner | undefined> {
    // No id holds a NUL, and PostgreSQL would reject one.
    if (id.includes('\0')) return undefined;
    const key = `${kind}/${id}`;
    const known = this.owners.get(key);
    if (known) return known;
    const [owner] = await this.database.query<Owner>(
      kind === 'session' ? SESSION_OWNER : LISTED_OWNER,
      [kind, id],
    );
    if (owner && kind !== 'session') this.owners.set(key, owner);
    return owner;
  }
}
