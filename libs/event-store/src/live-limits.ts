import type { Sql } from './database';

/** How much live sources have been asked. It is kept here, so that more executors are not more load. */
export class LiveLimits {
  constructor(private readonly database: Sql) {}

  /** From a bucket that holds a minute's requests and refills evenly. False if it is empty. */
  async takeRequest(source: string, per_minute: number): Promise<boolean> {
    const taken = await this.database.query(
      `INSERT INTO live_buckets AS bucket VALUES ($1, now() + make_interval(secs => $2))
       ON CONFLICT (source) DO UPDATE SET full_at = greatest(bucket.full_at, now()) + make_interval(secs => $2)
       WHERE bucket.full_at < now() + make_interval(secs => 60 - $2 / 2)
       RETURNING source`,
      [source, 60 / per_minute],
    );
    return taken.length > 0;
  }

  /** False if the run has had as many as it may. */
  async takeQuery(scope: string, most: number): Promise<boolean> {
    const taken = await this.database.query(
      `INSERT INTO live_query_counts AS used VALUES ($1, 1)
       ON CONFLICT (scope) DO UPDATE SET queries = used.queries + 1 WHERE used.queries < $2
       RETURNING scope`,
      [scope, most],
    );
    return taken.length > 0;
  }
}
