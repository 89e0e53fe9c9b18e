import { attemptStream } from '@inquest/contracts';
import type { Owner } from '@inquest/rules/access';
import type { Sql } from '../database';
import { dataTables } from './tables';

/** Streams are found by their first events, the only ones that are indexed by scope. */
const STREAMS =
  'SELECT kind, stream_id FROM events WHERE scope = $1 AND version = 1';
const ATTEMPTS = `SELECT stream_id FROM (${STREAMS}) stream WHERE kind = '${attemptStream.kind}'`;

export interface StreamHead {
  kind: string;
  stream_id: string;
  last_type: string;
  last_at: Date;
}

/** Everything that is stored under one scope: a run, an investigation, a session or a workspace. */
export class StoredScope {
  constructor(
    private readonly sql: Sql,
    readonly name: string,
  ) {}

  /** Waits for the appends under way, and holds off new ones until the transaction ends. */
  async lock(): Promise<void> {
    await this.sql.query(
      'SELECT pg_advisory_xact_lock(hashtextextended($1, 0))',
      [this.name],
    );
  }

  streams(): Promise<StreamHead[]> {
    return this.sql.query(
      `SELECT * FROM (${STREAMS}) stream, LATERAL (
         SELECT type AS last_type, at AS last_at FROM events
         WHERE kind = stream.kind AND stream_id = stream.stream_id ORDER BY version DESC LIMIT 1) last`,
      [this.name],
    );
  }

  /** No message, timer or dead letter is addressed to it, and none of its attempts is queued. */
  async isSettled(): Promise<boolean> {
    const outstanding = await this.sql.query(
      `SELECT FROM messages WHERE scope = $1
       UNION ALL SELECT FROM attempt_queue WHERE attempt_id IN (${ATTEMPTS}) LIMIT 1`,
      [this.name],
    );
    return outstanding.length === 0;
  }

  /** Under `lock`. Leaves only the record that keeps every later read and append away. */
  async delete(deleted_by: string): Promise<Date> {
    const run = (statement: string) => this.sql.query(statement, [this.name]);
    await run(`SELECT set_config('inquest.deleting', $1, true)`);
    const [owner] = await this.sql.query<Owner>(
      `DELETE FROM listings WHERE (kind, id) IN (${STREAMS}) RETURNING workspace_id, actor`,
      [this.name],
    );
    await run(`DELETE FROM attempt_queue WHERE attempt_id IN (${ATTEMPTS})`);
    await run('DELETE FROM notes WHERE scope = $1');
    await run(`DELETE FROM events WHERE (kind, stream_id) IN (${STREAMS})`);
    for (const table of (await dataTables(this.sql)).reverse()) {
      if (table.name !== 'events' && 'scope' in table.columns)
        await run(`DELETE FROM ${table.sql} WHERE scope = $1`);
    }
    const deleted_at = new Date();
    await this.sql.query(
      'INSERT INTO deletions (scope, workspace_id, actor, deleted_by, deleted_at) VALUES ($1, $2, $3, $4, $5)',
      [
        this.name,
        owner?.workspace_id,
        owner?.actor ?? deleted_by,
        deleted_by,
        deleted_at,
      ],
    );
    return deleted_at;
  }

  /** Under `lock`, for an `erasable` stream: its id may begin again. Blobs stay, since services remember having stored them. */
  async erase(): Promise<void> {
    const run = (statement: string) => this.sql.query(statement, [this.name]);
    await run(`SELECT set_config('inquest.deleting', $1, true)`);
    await run(`DELETE FROM events WHERE (kind, stream_id) IN (${STREAMS})`);
  }
}

const SCOPES_A_BATCH = 100;

/** The next scopes by name, and where to go on from if there may be more. */
export async function scopesAfter(
  sql: Sql,
  cursor = '',
): Promise<{ names: string[]; next_cursor: string | null }> {
  const rows = await sql.query<{ scope: string }>(
    'SELECT DISTINCT scope FROM events WHERE version = 1 AND scope > $1 ORDER BY scope LIMIT $2',
    [cursor, SCOPES_A_BATCH],
  );
  const names = rows.map(({ scope }) => scope);
  return { names, next_cursor: names[SCOPES_A_BATCH - 1] ?? null };
}

export async function deletedScopes(
  sql: Sql,
  names: string[],
): Promise<Set<string>> {
  const rows = await sql.query<{ scope: string }>(
    'SELECT scope FROM deletions WHERE scope = ANY($1)',
    [names],
  );
  return new Set(rows.map(({ scope }) => scope));
}

/** Those of the ids whose stream has begun, has a message on its way, or was deleted. */
export async function knownStreams(
  sql: Sql,
  kind: string,
  ids: string[],
): Promise<Set<string>> {
  const rows = await sql.query<{ id: string }>(
    `SELECT stream_id AS id FROM events WHERE kind = $1 AND stream_id = ANY($2) AND version = 1
     UNION SELECT stream_id FROM messages WHERE kind = $1 AND stream_id = ANY($2)
     UNION SELECT scope FROM deletions WHERE scope = ANY($2)`,
    [kind, ids],
  );
  return new Set(rows.map(({ id }) => id));
}
