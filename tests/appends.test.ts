import { eventually } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import pg from 'pg';
import { scriptedStack } from './support/scripted-stack';

const given = scriptedStack();

it('takes at most 26 appends for a leaf, from its request to its delivery', async () => {
  const { id, run } = await given.finish();
  const database = new pg.Client(given.stack.database_url);
  await database.connect();
  try {
    await eventually(async () =>
      expect((await database.query('TABLE messages')).rows).toEqual([]),
    );
    // Rows that one transaction wrote share its xmin. It may have held appends to several streams.
    const { rows } = await database.query(
      'SELECT DISTINCT xmin::text, kind, stream_id FROM events WHERE scope = $1 OR stream_id = $2',
      [id, run.session_id],
    );
    expect(new Set(rows.map(({ kind }) => kind))).toEqual(
      new Set(['session', 'run', 'attempt', 'budget', 'delivery']),
    );
    expect(rows.length).toBeLessThanOrEqual(26);
  } finally {
    await database.end();
  }
});
