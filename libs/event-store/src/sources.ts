import {
  KIB,
  Refused,
  UPLOAD_LIFETIME_MINUTES,
  type StoredSource,
} from '@inquest/contracts';
import { maskedChunks } from '@inquest/rules/evidence';
import { decodePieces } from '@inquest/text';
import { createHash, randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { Sql } from './database';

const CHUNKS_PER_QUERY = 16;
/** zlib crosses to a thread and back for each piece of output, 16 KiB by default. */
const ZLIB = { chunkSize: 256 * KIB };
const COLUMNS = 'id, name, lines, bytes, digest';

const newId = () => `source-${randomUUID()}`;

export interface SourceChunk {
  lines_before: number;
  bytes: Buffer;
}

/** Texts too large for an event, such as logs. They are masked on the way in, and never held whole. */
export class Sources {
  constructor(private readonly database: Sql) {}

  /** Without a scope it is an upload, which waits for a run to claim it. */
  async save(
    name: string,
    content: AsyncIterable<Buffer>,
    scope?: string,
  ): Promise<StoredSource> {
    const id = newId();
    await this.database.query(
      'INSERT INTO sources (scope, id, name) VALUES ($1, $2, $3)',
      [scope ?? id, id, name],
    );
    try {
      return { id, name, ...(await this.fill(scope ?? id, id, name, content)) };
    } catch (error) {
      // If this fails too, the rest expires.
      await this.remove(id).catch(() => {});
      throw error;
    }
  }

  /** The first upload that came with this key. If that is an earlier one, this one is removed. */
  async firstWithKey(upload: StoredSource, key: string): Promise<StoredSource> {
    const [earlier] = await this.database.query<StoredSource>(
      `SELECT ${COLUMNS} FROM sources WHERE upload_key = $1 ORDER BY created_at LIMIT 1`,
      [key],
    );
    if (earlier) await this.remove(upload.id);
    else
      await this.database.query(
        'UPDATE sources SET upload_key = $1 WHERE id = $2',
        [key, upload.id],
      );
    return earlier ?? upload;
  }

  /** Moves the uploads into a run's scope: all of them, or none. The same run may ask again. */
  async claim(scope: string, ids: string[]): Promise<StoredSource[]> {
    const free = await this.database.query<StoredSource>(
      `WITH free AS (
         SELECT ${COLUMNS} FROM sources
         WHERE id = ANY($2) AND scope IN (id, $1) AND digest IS NOT NULL ORDER BY id FOR UPDATE
       ), claimed AS (
         UPDATE sources SET scope = $1, created_at = now()
         WHERE id = ANY($2) AND (SELECT count(*) FROM free) = cardinality($2)
       )
       SELECT * FROM free`,
      [scope, ids],
    );
    return requireAll(ids, free);
  }

  /** Uploads that no run has claimed. Reading them does not use them up. */
  async uploads(ids: string[]): Promise<StoredSource[]> {
    const free = await this.database.query<StoredSource>(
      `SELECT ${COLUMNS} FROM sources WHERE id = ANY($1) AND scope = id AND digest IS NOT NULL`,
      [ids],
    );
    return requireAll(ids, free);
  }

  /** What a run has stored in a folder. Of two with one name, the first. */
  under(folder: string, scope: string): Promise<StoredSource[]> {
    return this.database.query<StoredSource>(
      `SELECT DISTINCT ON (name) ${COLUMNS} FROM sources
       WHERE scope = $1 AND starts_with(name, $2) AND digest IS NOT NULL ORDER BY name, created_at`,
      [scope, `${folder}/`],
    );
  }

  /** Each run has a copy of its own, so that deleting one takes nothing from another. */
  async copy(source: StoredSource, scope: string): Promise<StoredSource> {
    const id = newId();
    await this.database.query(
      `WITH copied AS (
         INSERT INTO sources (scope, ${COLUMNS})
         SELECT $1, $2, name, lines, bytes, digest FROM sources WHERE id = $3
       )
       INSERT INTO source_chunks (scope, source_id, lines_before, gzipped)
       SELECT $1, $2, lines_before, gzipped FROM source_chunks WHERE source_id = $3`,
      [scope, id, source.id],
    );
    return { ...source, id };
  }

  async *read(id: string): AsyncGenerator<SourceChunk> {
    for (let after = -1; ;) {
      const rows = await this.database.query<SourceChunk>(
        `SELECT lines_before, gzipped AS bytes FROM source_chunks
         WHERE source_id = $1 AND lines_before > $2 ORDER BY lines_before LIMIT $3`,
        [id, after, CHUNKS_PER_QUERY],
      );
      for (const { lines_before, bytes } of rows) {
        yield { lines_before, bytes: await promisify(gunzip)(bytes, ZLIB) };
        after = lines_before;
      }
      if (rows.length < CHUNKS_PER_QUERY) return;
    }
  }

  /** Removes what belongs to no run: uploads left unclaimed or unfinished, and those of a start that failed. */
  async expire(): Promise<void> {
    await this.database.query(
      `DELETE FROM sources
       WHERE created_at < now() - make_interval(mins => $1)
         AND NOT EXISTS (SELECT FROM events WHERE events.scope = sources.scope AND version = 1)
         AND NOT EXISTS (SELECT FROM messages WHERE messages.scope = sources.scope)`,
      [UPLOAD_LIFETIME_MINUTES],
    );
  }

  private async fill(
    scope: string,
    id: string,
    name: string,
    content: AsyncIterable<Buffer>,
  ): Promise<Omit<StoredSource, 'id' | 'name'>> {
    const hash = createHash('sha256');
    let lines = 0;
    let bytes = 0;
    // A row holds whole lines. Gzipped parts, joined, unpack as one.
    let row = { lines_before: 0, parts: [] as Buffer[] };
    for await (const chunk of maskedChunks(name, decodePieces(content))) {
      const text = Buffer.from(chunk);
      row.parts.push(await promisify(gzip)(text, { ...ZLIB, level: 3 }));
      hash.update(text);
      lines += chunk.split('\n').length - 1;
      bytes += text.length;
      if (!chunk.endsWith('\n')) continue;
      await this.database.query(
        'INSERT INTO source_chunks (scope, source_id, lines_before, gzipped) VALUES ($1, $2, $3, $4)',
        [scope, id, row.lines_before, Buffer.concat(row.parts)],
      );
      row = { lines_before: lines, parts: [] };
    }
    const digest = `sha256:${hash.digest('hex')}`;
    await this.database.query(
      'UPDATE sources SET lines = $2, bytes = $3, digest = $4 WHERE id = $1',
      [id, lines, bytes, digest],
    );
    return { lines, bytes, digest };
  }

  private async remove(id: string): Promise<void> {
    await this.database.query('DELETE FROM sources WHERE id = $1', [id]);
  }
}

function requireAll(ids: string[], free: StoredSource[]): StoredSource[] {
  return ids.map((id) => {
    const source = free.find((row) => row.id === id);
    if (source) return source;
    throw new Refused({
      code: 'invalid_input',
      field: 'sources',
      message: `There is no upload ${id}. An upload serves one run and expires after ${UPLOAD_LIFETIME_MINUTES} minutes, so send it again.`,
    });
  });
}
