import { Database } from '@inquest/event-store';
import { eventually, runCli } from '@inquest/testing';
import { afterAll, beforeAll, expect } from '@jest/globals';

/** A look into the database of a `scriptedStack`, and its command line. */
export function storeOf(given) {
  const store = {
    database: undefined,
    query: (sql, ...values) => store.database.query(sql, values),
    cli: (args, options) => cliOf(given.stack, args, options),

    /** Waits until no message or attempt is outstanding. */
    settled: (counted = 'true') =>
      eventually(async () =>
        expect(
          await store.query(
            `SELECT type FROM messages WHERE ${counted} UNION ALL SELECT attempt_id FROM attempt_queue`,
          ),
        ).toEqual([]),
      ),

    /** Asks the catalog itself, so that it does not rely on the code that it is testing. */
    async tablesHolding(text) {
      const holding = [];
      for (const { tablename } of await store.query(
        `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`,
      )) {
        const rows = await store.query(
          `SELECT FROM ${tablename} t WHERE strpos(t::text, $1) > 0`,
          text,
        );
        if (rows.length > 0) holding.push(tablename);
      }
      return holding.sort();
    },
  };
  beforeAll(async () => {
    store.database = await Database.open(given.stack.database_url, 'test');
  });
  afterAll(() => store.database?.close());
  return store;
}

export const cliOf = ({ url, api_key }, args, options) =>
  runCli(args, {
    env: { INQUEST_URL: url, INQUEST_API_KEY: api_key },
    ...options,
  });
