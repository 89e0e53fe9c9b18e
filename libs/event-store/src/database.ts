import pg from 'pg';
import { DataSource } from 'typeorm';
import { ApiKeyEntity, SignInEntity } from './access/entities';
import { reaching } from './failures';
import { ListingEntity } from './listing-entity';
import { migrate, MIGRATIONS } from './migrations/migrate';
import { prepareStatements, type StatementNames } from './prepared';

const POOL_SIZE = 10;
const CONNECT_TIMEOUT_MS = 10_000;
/** A frozen server or a dead network must not hold a connection for ever. */
const QUERY_TIMEOUT_MS = 60_000;

export const UNIQUE_VIOLATION = '23505';

/** The database, or one transaction in it. */
export type Sql = Pick<Database, 'query'>;

export class Database {
  private constructor(
    private readonly source: DataSource,
    private readonly pool: pg.Pool,
    private readonly nameOf: StatementNames,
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
      );
    } catch (error) {
      await source.destroy();
      throw error;
    }
  }

  /** One statement, which is one transaction. */
  async query<Row extends object>(
    sql: string,
    values: unknown[] = [],
  ): Promise<Row[]> {
    const name = values.length > 0 ? this.nameOf(sql) : undefined;
    return (await reaching(this.pool.query<Row>({ name, text: sql, values })))
      .rows;
  }

  /** Commits if the work returns, and rolls back if it throws. */
  async transaction<Result>(
    work: (sql: Sql) => Promise<Result>,
    mode = 'ISOLATION LEVEL READ COMMITTED',
  ): Promise<Result> {
    const client = await reaching(this.pool.connect());
    // A connection lost between two queries fails the next one. Unheard, it would end the process.
    const ignore = () => {};
    client.on('error', ignore);
    const sql: Sql = {
      query: async <Row extends object>(text: string, values?: unknown[]) =>
        (await reaching(client.query<Row>(text, values))).rows,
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
    return reaching(work(this.source));
  }

  close(): Promise<void> {
    return this.source.destroy();
  }
}
