import type { Append } from './append-change';
import type { Blob, Blobs } from './blobs';
import { searchedQuestion } from './listing-search';
import { REPUBLISH_AFTER_MS } from './messages';
import { schemaVersionOf } from './upcast';

const IS_ADMITTED = 'n = ANY(ARRAY(SELECT n FROM admitted))';

export type Packed = ReturnType<typeof pack>;

/** An append with its payloads as JSON, and the blobs that they need. */
export function pack(change: Append, store: Blobs) {
  const { stream, id } = change;
  const unsaved = new Map<string, Blob>();
  const events = change.events.map(({ type, at, ...fields }, index) => ({
    type,
    at: new Date(at),
    version: change.expected_version + index + 1,
    schema_version: schemaVersionOf(stream, type),
    json: store.pack(stream.scopeOf(id), fields, unsaved),
  }));
  const messages = change.messages.map((message) => ({
    ...message,
    json: store.pack(message.to.scopeOf(message.id), message.command, unsaved),
  }));
  return { ...change, events, messages, blobs: [...unsaved.values()] };
}

/** By name: a column's type, and its value in a row. */
type Columns<Row> = Record<string, [type: string, of: (row: Row) => unknown]>;

/** Gathers a statement's clauses, numbering their values. */
class Statement {
  readonly values: unknown[] = [];
  readonly clauses: string[] = [];

  constructor(private readonly changes: readonly Packed[]) {}

  /**
   * Adds a clause about some rows of each append, unless none has any. `sql` is given them as the
   * table `given`, whose column `n` numbers their appends.
   */
  add<Row>(
    name: string,
    rowsOf: (change: Packed) => Row[],
    columns: Columns<Row>,
    sql: (given: string) => string,
  ): void {
    const rows = this.changes.flatMap((change, n) =>
      rowsOf(change).map((row) => ({ n, row })),
    );
    if (rows.length === 0) return;
    const arrays = [
      this.bind(
        'int',
        rows.map(({ n }) => n),
      ),
      ...Object.values(columns).map(([type, of]) =>
        this.bind(
          type,
          rows.map(({ row }) => of(row)),
        ),
      ),
    ];
    const given = `unnest(${arrays.join(', ')}) AS given (${['n', ...Object.keys(columns)].join(', ')})`;
    this.clauses.push(`${name} AS (${sql(given)})`);
  }

  private bind(type: string, values: unknown[]): string {
    return `$${this.values.push(values)}::${type}[]`;
  }
}

/**
 * One statement, and so one transaction. For each append it removes the message being handled,
 * inserts the events at the expected version, and inserts the messages that they cause. With no
 * events it still confirms the version, which is what makes deciding from a cached state safe. An
 * append to a deleted scope conflicts, and a message to one is dropped.
 *
 * It returns a row for each append whose version was current.
 */
export function appendStatement(changes: readonly Packed[]) {
  const statement = new Statement(changes);
  admit(statement);
  insertEvents(statement);
  insertMessages(statement);
  insertBlobs(statement);
  keepKeys(statement);
  keepListings(statement);
  withdrawTimers(statement);
  project(statement, changes);
  const sql = `WITH ${statement.clauses.join(',\n')}
               SELECT n, ${IS_ADMITTED} AS is_admitted FROM up_to_date`;
  return { sql, values: statement.values };
}

/** Every later clause joins `admitted`, which has the appends that are made. */
function admit(statement: Statement): void {
  statement.add(
    'up_to_date',
    (change) => [change],
    {
      kind: ['text', ({ stream }) => stream.kind],
      stream_id: ['text', ({ id }) => id],
      expected: ['int', ({ expected_version }) => expected_version],
      scope: ['text', ({ stream, id }) => stream.scopeOf(id)],
      actor: ['text', ({ provenance }) => provenance.actor],
      traceparent: ['text', ({ provenance }) => provenance.traceparent],
      handled_id: ['uuid', ({ handled_id }) => handled_id],
    },
    (given) => `
      SELECT * FROM ${given} WHERE hold_scope(scope) AND expected =
      (SELECT coalesce(max(version), 0) FROM events WHERE kind = given.kind AND stream_id = given.stream_id)`,
  );
  statement.clauses.push(
    'handled AS (DELETE FROM messages WHERE id = ANY(ARRAY(SELECT handled_id FROM up_to_date)) RETURNING id)',
    'admitted AS (SELECT * FROM up_to_date WHERE handled_id IS NULL OR handled_id = ANY(ARRAY(TABLE handled)))',
  );
}

function insertEvents(statement: Statement): void {
  statement.add(
    'new_events',
    ({ events }) => events,
    {
      version: ['int', ({ version }) => version],
      type: ['text', ({ type }) => type],
      schema_version: ['smallint', ({ schema_version }) => schema_version],
      data: ['json', ({ json }) => json],
      at: ['timestamptz', ({ at }) => at],
    },
    (given) => `
      INSERT INTO events (kind, stream_id, version, scope, type, schema_version, data, at, actor, traceparent)
      SELECT kind, stream_id, version, scope, type, schema_version, data, at, actor, traceparent
      FROM admitted JOIN ${given} USING (n)`,
  );
}

function insertMessages(statement: Statement): void {
  statement.add(
    'new_messages',
    ({ messages }) => messages,
    {
      id: ['uuid', ({ message_id }) => message_id],
      receiver: ['text', ({ to }) => to.owner],
      kind: ['text', ({ to }) => to.kind],
      stream_id: ['text', ({ id }) => id],
      scope: ['text', ({ to, id }) => to.scopeOf(id)],
      type: ['text', ({ command }) => command.type],
      command: ['json', ({ json }) => json],
      traceparent: ['text', ({ traceparent }) => traceparent],
      delay_ms: ['float8', ({ delay_ms }) => delay_ms],
    },
    (given) => `
      INSERT INTO messages (id, receiver, kind, stream_id, scope, type, command, traceparent, is_timer, due_at)
      SELECT id, receiver, kind, stream_id, scope, type, command, traceparent, delay_ms IS NOT NULL,
             now() + coalesce(delay_ms, ${REPUBLISH_AFTER_MS}) * interval '1 ms'
      FROM ${given} WHERE ${IS_ADMITTED} AND hold_scope(scope)`,
  );
}

function insertBlobs(statement: Statement): void {
  statement.add(
    'new_blobs',
    ({ blobs }) => blobs,
    {
      scope: ['text', ({ scope }) => scope],
      digest: ['text', ({ digest }) => digest],
      content: ['json', ({ text }) => JSON.stringify(text)],
    },
    // In one order everywhere, so that two appends of the same texts cannot deadlock.
    (given) => `
      INSERT INTO blobs SELECT scope, digest, content FROM ${given}
      WHERE ${IS_ADMITTED} AND hold_scope(scope) ORDER BY scope, digest ON CONFLICT DO NOTHING`,
  );
}

function keepKeys(statement: Statement): void {
  statement.add(
    'new_keys',
    ({ idempotency }) => (idempotency ? [idempotency] : []),
    {
      key: ['text', ({ key }) => key],
      fingerprint: ['text', ({ fingerprint }) => fingerprint],
    },
    (given) =>
      `INSERT INTO idempotency_keys (key, fingerprint, scope) SELECT key, fingerprint, scope FROM admitted JOIN ${given} USING (n)`,
  );
}

function keepListings(statement: Statement): void {
  statement.add(
    'listed',
    ({ listing, events, expected_version }) =>
      listing
        ? events.slice(-1).map(({ at }) => ({
            ...listing,
            at,
            is_new: expected_version === 0,
          }))
        : [],
    {
      workspace_id: ['text', ({ workspace_id }) => workspace_id],
      session_id: ['text', ({ session_id }) => session_id],
      owner: ['text', ({ actor }) => actor],
      title: ['text', ({ title }) => title],
      question: ['text', (row) => (row.is_new ? searchedQuestion(row) : null)],
      status: ['text', ({ status }) => status],
      at: ['timestamptz', ({ at }) => at],
    },
    (given) => `
      INSERT INTO listings (kind, id, workspace_id, session_id, actor, title, question, status, created_at, updated_at)
      SELECT kind, stream_id, workspace_id, session_id, coalesce(owner, actor), title, question, status, at, at
      FROM admitted JOIN ${given} USING (n)
      ON CONFLICT (kind, id) DO UPDATE
      SET title = excluded.title, status = excluded.status, updated_at = excluded.updated_at`,
  );
}

function withdrawTimers(statement: Statement): void {
  statement.add(
    'withdrawn',
    (change) => (change.withdraw_timers ? [change] : []),
    {},
    (given) => `
      DELETE FROM messages USING admitted JOIN ${given} USING (n)
      WHERE is_timer AND (messages.kind, messages.stream_id) = (admitted.kind, admitted.stream_id)`,
  );
}

function project(statement: Statement, changes: readonly Packed[]): void {
  const kinds = new Set(
    changes.flatMap(({ projection }) => projection?.sql ?? []),
  );
  for (const [index, sql] of [...kinds].sort().entries()) {
    statement.add(
      `projection_${index}`,
      ({ projection }) => (projection?.sql === sql ? [projection.row] : []),
      { row: ['json', (row) => JSON.stringify(row)] },
      (given) =>
        `WITH projected AS (SELECT given.row FROM ${given} WHERE ${IS_ADMITTED}) ${sql}`,
    );
  }
}
