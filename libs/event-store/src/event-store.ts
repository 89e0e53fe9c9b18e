import type { Dated, StreamType, Typed } from '@inquest/contracts';
import type { Origin } from '@inquest/telemetry';
import { append, type Append, type Appended } from './append';
import { Blobs } from './blobs';
import type { Sql } from './database';
import { Messages } from './messages';
import { Sources } from './sources';
import { upcast } from './upcast';

export interface Recorded<Event> extends Origin {
  version: number;
  event: Dated<Event>;
}

interface EventRow extends Origin {
  version: number;
  type: string;
  schema_version: number;
  data: string;
  at: Date;
}

export class EventStore {
  readonly messages: Messages;
  readonly sources: Sources;
  private readonly blobs: Blobs;

  constructor(private readonly database: Sql) {
    this.blobs = new Blobs(database);
    this.messages = new Messages(database, this.blobs);
    this.sources = new Sources(database);
  }

  append(change: Append): Promise<Appended> {
    return append(this.database, this.blobs, change);
  }

  /** A stream's events, by version. No order holds between streams: their commits overtake each other. */
  async read<Event extends Typed>(
    stream: StreamType<Typed, Event>,
    id: string,
    { after = 0, limit }: { after?: number; limit?: number } = {},
  ): Promise<Recorded<Event>[]> {
    const rows = await this.database.query<EventRow>(
      `SELECT version, type, schema_version, data::text, at, actor, traceparent FROM events
       WHERE (SELECT require_scope($5)) AND kind = $1 AND stream_id = $2 AND version > $3 ORDER BY version LIMIT $4`,
      [stream.kind, id, after, limit, stream.scopeOf(id)],
    );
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
}
