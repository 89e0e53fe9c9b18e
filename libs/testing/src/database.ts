import { POLL_MS, readText, tryLock, writePrivate } from '@inquest/local-stack';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { scratchFolder } from './scratch/scratch';
import { startPostgres } from './servers';

/** Every worker of a test run may have a stack of its own on the shared server. */
const SHARED_CONNECTIONS = 1000;

/**
 * The URL of a new database, on the one PostgreSQL that the whole test run shares. It is empty,
 * or a copy of an `original` that nothing is connected to.
 */
export async function createDatabase(original?: string): Promise<string> {
  const template = original ? new URL(original).pathname.slice(1) : 'template1';
  const url = new URL(await sharedServerUrl());
  const name = `test_${randomBytes(8).toString('hex')}`;
  const client = new pg.Client(url.href);
  await client.connect();
  try {
    await client.query(`CREATE DATABASE ${name} TEMPLATE ${template}`);
  } finally {
    await client.end();
  }
  url.pathname = name;
  return url.href;
}

/** Whichever worker asks first starts the server. */
async function sharedServerUrl(): Promise<string> {
  const record = join(scratchFolder(), 'postgres.url');
  for (;;) {
    const url = readText(record);
    if (url) return url;
    const unlock = tryLock(`${record}.lock`);
    try {
      if (unlock && !readText(record)) {
        const postgres = await startPostgres(SHARED_CONNECTIONS);
        postgres.disown();
        writePrivate(record, postgres.url);
      } else await sleep(POLL_MS);
    } finally {
      unlock?.();
    }
  }
}
