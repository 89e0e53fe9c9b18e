import { isOutage } from '@inquest/contracts';
import pg from 'pg';
import { DataSource } from 'typeorm';
import { ApiKeyEntity, SignInEntity } from './access/entities';
import { DISK_FULL, reaching } from './failures';
import { ListingEntity } from './listing-entity';
import { migrate, MIGRATIONS } from './migrations/migrate';
import { prepareStatements, type StatementNames } from './prepared';
import { probe } from './probe';
import { Watchdog } from './watchdog';

const POOL_SIZE = 10;
const CONNECT_TIMEOUT_MS = 10_000;
/** No connection is held for ever. A frozen server is noticed much sooner, by the watchdog. */
const QUERY_TIMEOUT_MS = 60_000;

/** Writes that wait for room are tried again sooner than this. */
const OUT_OF_ROOM_FOR_MS = 3000;

export const UNIQUE_VIOLATION = '23505';

/** The database, or one transaction in it. */
export type Sql = Pick<Database, 'query'>;

export class Database {
  private out_of_room_at = -Infinity;

  private constructor(
    private readonly source: DataSource,
    private readonly pool: pg.Pool,
    private readonly nameOf: StatementNames,
    private readonly watchdog: Watchdog,
  ) {}

  /** Connects, and brings the tables up to date. */
  static async open(url: string, application: string): Promise<Database> {
    const source = new DataSource({
      type: 'postgres',
      driver: pg,
      url,
      applicationName: application,
      poolSize: POOL_SIZE,
      connectTimeoutMS: CONNECT_TIMEOUT_MS,
      installExtensions: false,
      extra: {
        keepAlive: true,
        query_timeout: QUERY_TIMEOUT_MS,
        idleTimeoutMillis: 60_000,
      },
      entities: [ListingEntity, ApiKeyEntity, SignInEntity],
      migrations: MIGRATIONS,
    });
    await reaching(source.initialize());
    try {
      await reaching(migrate(source));
      const { master: pool } = source.driver as unknown as { master: pg.Pool };
      return new Database(
        source,
        pool,
        await reaching(prepareStatements(pool)),
        new Watchdog((giveUp) => probe(url, giveUp)),
      );
    } catch (error) {
      await source.destroy();
      throw error;
    }
  }

  /** Whether a write has just failed for want of disk. */
  get isOutOfRoom(): boolean {
    return performance.now() - this.out_of_room_at < OUT_OF_ROOM_FOR_MS;
  }

  /** One statement, which is one transaction. */
  async query<Row extends object>(
    sql: string,
    values: unknown[] = [],
  ): Promise<Row[]> {
    const name = values.length > 0 ? this.nameOf(sql) : undefined;
    return (
      await this.ask(() => this.pool.query<Row>({ name, text: sql, values }))
    ).rows;
  }

  /** Commits if the work returns, and rolls back if it throws. */
  async transaction<Result>(
    work: (sql: Sql) => Promise<Result>,
    mode = 'ISOLATION LEVEL READ COMMITTED',
  ): Promise<Result> {
    const client = await this.connect();
    // A connection lost between two queries fails the next one. Unheard, it would end the process.
    const ignore = () => {};
    client.on('error', ignore);
    const sql: Sql = {
      query: async <Row extends object>(text: string, values?: unknown[]) =>
        (await this.ask(() => client.query<Row>(text, values))).rows,
    };
    let isBroken = false;
    try {
      await sql.query(`BEGIN ${mode}`);
      const result = await work(sql);
      await sql.query('COMMIT');
      return result;
    } catch (error) {
      await sql.query('ROLLBACK').catch(() => (isBroken = true));
      throw error;
    } finally {
      client.release(isBroken);
      client.off('error', ignore);
    }
  }

  /** Every query of the work sees the same moment. */
  snapshot<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return this.transaction(work, 'ISOLATION LEVEL REPEATABLE READ READ ONLY');
  }

  /** For work through TypeORM's entities. */
  use<Result>(work: (source: DataSource) => Promise<Result>): Promise<Result> {
    return this.ask(() => work(this.source));
  }

  close(): Promise<void> {
    this.watchdog.close();
    return this.source.destroy();
  }

  private async connect(): Promise<pg.PoolClient> {
    let connecting: Promise<pg.PoolClient> | undefined;
    try {
      return await this.ask(() => (connecting = this.pool.connect()));
    } catch (error) {
      // One that comes after its wait was given up goes back.
      void connecting?.then(
        (late) => late.release(),
        () => {},
      );
      throw error;
    }
  }

  private async ask<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await reaching(this.watchdog.guard(work));
    } catch (error) {
      if (isOutage(error) && error.message === DISK_FULL)
        this.out_of_room_at = performance.now();
      throw error;
    }
  }
}
