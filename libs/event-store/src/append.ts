import type {
  Dated,
  Idempotency,
  Message,
  StreamType,
  Typed,
} from '@inquest/contracts';
import type { Listing } from '@inquest/core';
import type { Origin } from '@inquest/telemetry';
import pg from 'pg';
import type { Blob, Blobs } from './blobs';
import { UNIQUE_VIOLATION, type Sql } from './database';
import { REPUBLISH_AFTER_MS } from './messages';
import { schemaVersionOf } from './upcast';

/**
 * A change to a table that is derived from events, made in the same statement as they are.
 * `sql` reads `row` as the one row of `projected (row json)`, which is empty if nothing is appended.
 */
export interface Projection {
  sql: string;
  row: object;
}

export interface Append {
  stream: StreamType;
  id: string;
  expected_version: number;
  origin: Origin;
  events: Dated<Typed>[];
  messages: (Message & { message_id: string; traceparent: string })[];
  /** The message that this append answers. */
  handled_id?: string;
  idempotency?: Idempotency;
  listing?: Listing;
  projection?: Projection;
  withdraw_timers?: boolean;
}

/** `duplicate`: the message had been handled already. `conflict`: load and decide again. */
export type Appended = 'appended' | 'duplicate' | 'conflict';

const DEADLOCK = '40P01';

/** Gathers a statement's clauses, numbering their values. */
class Statement {
  readonly values: unknown[] = [];
  readonly clauses: string[] = [];

  readonly bind = (value: unknown, type: string): string =>
    `$${this.values.push(value)}::${type}`;

  /** One array a column, for `unnest`. */
  columns<Row>(
    rows: Row[],
    ...columns: [type: string, of: (row: Row, index: number) => unknown][]
  ): string {
    return columns
      .map(([type, of]) => this.bind(rows.map(of), `${type}[]`))
      .join(', ');
  }

  add(name: string, sql: string): void {
    this.clauses.push(`${name} AS (${sql})`);
  }
}

/**
 * One statement, and so one transaction: it removes the message being handled, inserts the events
 * at the expected version, and inserts the messages that they cause. With no events it still
 * confirms the version, which is what makes deciding from a cached state safe. An append to a
 * deleted scope conflicts, and a message to one is dropped.
 */
export async function append(
  database: Sql,
  blobs: Blobs,
  change: Append,
): Promise<Appended> {
  const statement = new Statement();
  const unsaved = new Map<string, Blob>();
  const pack = (scope: string, value: unknown) =>
    blobs.pack(scope, value, unsaved);
  admit(statement, change);
  if (change.events.length > 0) insertEvents(statement, change, pack);
  if (change.messages.length > 0) insertMessages(statement, change, pack);
  if (unsaved.size > 0) insertBlobs(statement, [...unsaved.values()]);
  keepBooks(statement, change);
  try {
    const [result] = await database.query<{
      is_current: boolean;
      is_admitted: boolean;
    }>(
      `WITH ${statement.clauses.join(',\n')}
       SELECT EXISTS (TABLE up_to_date) AS is_current, EXISTS (TABLE admitted) AS is_admitted`,
      statement.values,
    );
    if (!result?.is_admitted)
      return result?.is_current ? 'duplicate' : 'conflict';
  } catch (error) {
    if (
      error instanceof pg.DatabaseError &&
      [UNIQUE_VIOLATION, DEADLOCK].includes(error.code ?? '')
    )
      return 'conflict';
    throw error;
  }
  blobs.remember(unsaved.values());
  return 'appended';
}

type Pack = (scope: string, value: unknown) => string;

/** Every later clause selects from `admitted`, which has one row or none. */
function admit(
  statement: Statement,
  { stream, id, origin, expected_version, handled_id }: Append,
): void {
  const { bind } = statement;
  statement.add(
    'up_to_date',
    `SELECT ${bind(stream.kind, 'text')} AS kind, ${bind(id, 'text')} AS stream_id,
            ${bind(expected_version, 'int')} AS version, ${bind(stream.scopeOf(id), 'text')} AS scope,
            ${bind(origin.actor, 'text')} AS actor, ${bind(origin.traceparent, 'text')} AS traceparent
     WHERE hold_scope($4) AND $3 = (SELECT coalesce(max(version), 0) FROM events WHERE kind = $1 AND stream_id = $2)`,
  );
  statement.add(
    'admitted',
    handled_id
      ? `DELETE FROM messages USING up_to_date WHERE messages.id = ${bind(handled_id, 'uuid')} RETURNING up_to_date.*`
      : 'TABLE up_to_date',
  );
}

function insertEvents(
  statement: Statement,
  { stream, id, events }: Append,
  pack: Pack,
): void {
  const columns = statement.columns(
    events,
    ['text', ({ type }) => type],
    ['smallint', ({ type }) => schemaVersionOf(stream, type)],
    ['json', ({ type, at, ...fields }) => pack(stream.scopeOf(id), fields)],
    ['timestamptz', ({ at }) => new Date(at)],
  );
  statement.add(
    'new_events',
    `INSERT INTO events (kind, stream_id, version, scope, type, schema_version, data, at, actor, traceparent)
     SELECT kind, stream_id, version + position, scope, type, schema_version, data, at, actor, traceparent
     FROM admitted, unnest(${columns}) WITH ORDINALITY AS event (type, schema_version, data, at, position)`,
  );
}

function insertMessages(
  statement: Statement,
  { messages }: Append,
  pack: Pack,
): void {
  const columns = statement.columns(
    messages,
    ['uuid', ({ message_id }) => message_id],
    ['text', ({ to }) => to.owner],
    ['text', ({ to }) => to.kind],
    ['text', ({ id }) => id],
    ['text', ({ to, id }) => to.scopeOf(id)],
    ['text', ({ command }) => command.type],
    ['json', ({ to, id, command }) => pack(to.scopeOf(id), command)],
    ['text', ({ traceparent }) => traceparent],
    ['float8', ({ delay_ms }) => delay_ms],
  );
  statement.add(
    'new_messages',
    `INSERT INTO messages (id, receiver, kind, stream_id, scope, type, command, traceparent, is_timer, due_at)
     SELECT m.id, receiver, m.kind, m.stream_id, m.scope, type, command, m.traceparent, delay_ms IS NOT NULL,
            now() + coalesce(delay_ms, ${REPUBLISH_AFTER_MS}) * interval '1 ms'
     FROM admitted, unnest(${columns}) AS m (id, receiver, kind, stream_id, scope, type, command, traceparent, delay_ms)
     WHERE hold_scope(m.scope)`,
  );
}

function insertBlobs(statement: Statement, blobs: Blob[]): void {
  const columns = statement.columns(
    blobs,
    ['text', ({ scope }) => scope],
    ['text', ({ digest }) => digest],
    ['json', ({ text }) => JSON.stringify(text)],
  );
  // In one order everywhere, so that two appends of the same texts cannot deadlock.
  statement.add(
    'new_blobs',
    `INSERT INTO blobs SELECT blob.* FROM admitted, unnest(${columns}) AS blob (scope, digest, content)
     WHERE hold_scope(blob.scope) ORDER BY blob.digest ON CONFLICT DO NOTHING`,
  );
}

function keepBooks(
  statement: Statement,
  { events, idempotency, listing, projection, ...change }: Append,
): void {
  const { bind } = statement;
  if (idempotency) {
    statement.add(
      'new_key',
      `INSERT INTO idempotency_keys
       SELECT ${bind(idempotency.key, 'text')}, ${bind(idempotency.fingerprint, 'text')}, scope FROM admitted`,
    );
  }
  const last = events.at(-1);
  if (listing && last) {
    const at = bind(new Date(last.at), 'timestamptz');
    statement.add(
      'listed',
      `INSERT INTO listings (kind, id, workspace_id, session_id, actor, title, status, created_at, updated_at)
       SELECT kind, stream_id, ${bind(listing.workspace_id, 'text')}, ${bind(listing.session_id, 'text')},
              coalesce(${bind(listing.actor, 'text')}, actor), ${bind(listing.title, 'text')}, ${bind(listing.status, 'text')}, ${at}, ${at} FROM admitted
       ON CONFLICT (kind, id) DO UPDATE
       SET title = excluded.title, status = excluded.status, updated_at = excluded.updated_at`,
    );
  }
  if (projection) {
    statement.add(
      'projected',
      `SELECT ${bind(JSON.stringify(projection.row), 'json')} AS row FROM admitted`,
    );
    statement.add('projection', projection.sql);
  }
  if (change.withdraw_timers) {
    statement.add(
      'withdrawn',
      `DELETE FROM messages WHERE is_timer AND kind = $1 AND stream_id = $2 AND EXISTS (TABLE admitted)`,
    );
  }
}
