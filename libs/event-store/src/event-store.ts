import type { Dated, StreamType, Typed } from '@inquest/contracts';
import { appender, type Appended } from './append';
import type { Append, Provenance } from './append-change';
import { batched } from './batches';
import { Blobs } from './blobs';
import type { Sql } from './database';
import { LiveLimits } from './live-limits';
import { Messages } from './messages';
import { Sources } from './sources';
import { upcast } from './upcast';

export interface Recorded<Event> extends Provenance {
  version: number;
  event: Dated<Event>;
}

interface EventRow extends Provenance {
  version: number;
  type: string;
  schema_version: number;
  data: string;
  at: Date;
}

interface Range {
  stream: StreamType;
  id: string;
  after: number;
  limit?: number;
}

export class EventStore {
  readonly append: (change: Append) => Promise<Appended>;
  readonly messages: Messages;
  readonly sources: Sources;
  readonly liveLimits: LiveLimits;
  private readonly blobs: Blobs;
  private readonly rowsOf = batched((ranges: readonly Range[]) =>
    this.select(ranges),
  );

  constructor(private readonly database: Sql) {
    this.blobs = new Blobs(database);
    this.append = appender(database, this.blobs);
    this.messages = new Messages(database, this.blobs);
    this.sources = new Sources(database);
    this.liveLimits = new LiveLimits(database);
  }

  /** A stream's events, by version. No order holds between streams: their commits overtake each other. */
  async read<Event extends Typed>(
    stream: StreamType<Typed, Event>,
    id: string,
    { after = 0, limit }: { after?: number; limit?: number } = {},
  ): Promise<Recorded<Event>[]> {
    const rows = await this.rowsOf({ stream, id, after, limit });
    const data = await this.blobs.unpack(
      stream.scopeOf(id),
      rows.map((row) => row.data),
    );
    return rows.map(({ version, actor, traceparent, at, ...row }, index) => ({
      version,
      actor,
      traceparent,
      event: {
        ...upcast(stream, { ...row, data: data[index] }),
        at: at.getTime(),
      },
    }));
  }

  /** What an idempotency key first came with, if it has been used. */
  async fingerprintOf(key: string): Promise<string | undefined> {
    const [row] = await this.database.query<{ fingerprint: string }>(
      'SELECT fingerprint FROM idempotency_keys WHERE key = $1',
      [key],
    );
    return row?.fingerprint;
  }

  private async select(ranges: readonly Range[]): Promise<EventRow[][]> {
    const rows = await this.database.query<EventRow & { n: number }>(
      `SELECT n::int, event.*
       FROM unnest($1::text[], $2::text[], $3::text[], $4::int[], $5::int[]) WITH ORDINALITY
              AS asked (kind, stream_id, scope, after, most, n),
            LATERAL (SELECT version, type, schema_version, data::text, at, actor, traceparent FROM events
                     WHERE kind = asked.kind AND stream_id = asked.stream_id AND version > after
                     ORDER BY version LIMIT most) AS event
       WHERE require_scope(asked.scope) ORDER BY n, version`,
      [
        ranges.map(({ stream }) => stream.kind),
        ranges.map(({ id }) => id),
        ranges.map(({ stream, id }) => stream.scopeOf(id)),
        ranges.map(({ after }) => after),
        ranges.map(({ limit }) => limit),
      ],
    );
    return ranges.map((_, index) => rows.filter(({ n }) => n === index + 1));
  }
}
