import { eventually, makeWorkspace } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import pg from 'pg';
import { scriptedStack, SHOP } from '../support/scripted-stack';
import { makeKey, MODEL } from '../support/tenants';

const given = scriptedStack(() => ({ env: { INQUEST_MAX_AGENTS: '20' } }));
const DAILY_TOKENS = 30_000;

it('holds runs that start together to the allowance, and passes it by one request at most', async () => {
  const path = makeWorkspace(SHOP);
  const { id: workspace_id } = await given.client.workspaces.register({ path });
  const { client } = await makeKey(given.stack, {
    id: 'ci',
    daily_tokens: DAILY_TOKENS,
  });
  const database = new pg.Client(given.stack.database_url);
  await database.connect();
  try {
    // No attempt gets a slot until all the runs have been accepted.
    await database.query('BEGIN; LOCK queue_turns');
    const body = {
      workspace_id,
      problem: 'Why does checkout time out?',
      model: MODEL,
    };
    const started = await Promise.all(
      Array.from({ length: 30 }, () => client.runs.start(body)),
    );
    await database.query('COMMIT');
    const runs = await Promise.all(
      started.map(({ id }) => client.runs.wait(id)),
    );
    expect(runs.every(({ report }) => report)).toBe(true);
    expect(runs.map(({ report }) => report.stop_reason).join()).toContain(
      'The daily allowance of tokens is spent',
    );

    const charges = await eventually(async () => {
      const { rows } = await database.query(
        'SELECT sum(tokens)::int AS spent, max(tokens)::int AS largest, count(held)::int AS holds FROM charges',
      );
      expect(rows[0].holds).toBe(0);
      return rows[0];
    });
    expect(charges.spent).toBeGreaterThanOrEqual(DAILY_TOKENS);
    expect(charges.spent).toBeLessThan(DAILY_TOKENS + charges.largest);
    expect((await given.client.admin.audit({})).breaches).toEqual([]);
  } finally {
    await database.end();
  }
});
