import { makeWorkspace } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { scriptedStack, SHOP } from './support/scripted-stack';
import { storeOf } from './support/store';
import { makeKey } from './support/tenants';

const given = scriptedStack();
const store = storeOf(given);

const prune = async (...flags) =>
  JSON.parse(
    (await store.cli(['admin', 'prune', '--json', '--older-than', ...flags]))
      .stdout,
  ).expired;
const register = async () =>
  (await given.client.workspaces.register({ path: makeWorkspace(SHOP) })).id;

it('prunes a session with the last of its work, and frees its name for another workspace', async () => {
  const { client } = given;
  const [first, second] = [await register(), await register()];
  const tenant = await makeKey(given.stack, {
    id: 'first',
    workspace_ids: [first],
  });
  const runIn = async ({ runs }, workspace_id) => {
    const body = {
      workspace_id,
      session_id: 'talk',
      problem: 'Why checkout?',
      model: 'offline',
    };
    return (await runs.wait((await runs.start(body)).id)).id;
  };
  await runIn(tenant.client, first);
  await runIn(tenant.client, first);
  await tenant.client.sessions.get('talk');
  await client.sessions.send('kept', {
    text: '/deep-planning Why?',
    workspace_id: first,
  });
  await client.sessions.send('open', {
    text: '/thinkdeep --step a --findings b --next-step-required --model offline',
    workspace_id: first,
  });
  await store.settled();

  expect((await prune('1h')).sessions).toBeUndefined();
  expect((await prune('0s', '--dry-run')).sessions).toBe(1);
  expect((await prune('0s')).sessions).toBe(1);
  expect((await client.sessions.get('kept')).kept_problem).toBe('Why?');
  expect((await client.sessions.get('open')).investigation_id).not.toBeNull();

  const run_ids = [await runIn(client, second), await runIn(client, second)];
  expect(await client.sessions.get('talk')).toMatchObject({
    workspace_id: second,
    run_ids,
  });
  await expect(tenant.client.sessions.get('talk')).rejects.toMatchObject({
    problem: { status: 404 },
  });
  expect((await client.admin.audit()).breaches).toEqual([]);
});

it("drops its own records once they are old, but not an unfinished run's payer", async () => {
  await given.finish();
  const paused = await given.finish({ intercept: () => ({ status: 401 }) });
  await store.settled('NOT is_timer');
  const events = (name, age) =>
    `INSERT INTO events VALUES ('alert-cap', '${name}', 1, 'alert-cap/${name}', 'EpisodeAdmitted', 1,
       '{"episode":"a"}', now() - interval '${age}', 'system', '')`;
  await store.query(events('quiet', '2 h'));
  await store.query(events('busy', '1 min'));
  await store.query(`
    INSERT INTO deletions SELECT scope, NULL, 'system', 'system', now() - interval '8 days'
    FROM unnest(ARRAY['exchange-old', 'run-old']) scope`);
  expect(await prune('90d')).toEqual({
    alert_caps: 1,
    deletions: 1,
    idempotency_keys: 0,
    charges: 0,
    payers: 0,
    queue_turns: 0,
    sign_ins: 0,
  });

  for (const [table, column] of [
    ['idempotency_keys', 'created_at'],
    ['charges', 'at'],
    ['payers', 'at'],
  ])
    await store.query(
      `UPDATE ${table} SET ${column} = now() - interval '8 days'`,
    );
  const due = await prune('90d', '--dry-run');
  expect(due.idempotency_keys).toBeGreaterThan(0);
  expect(await prune('90d')).toEqual(due);
  expect(
    await store.query(
      'SELECT FROM idempotency_keys UNION ALL SELECT FROM charges',
    ),
  ).toEqual([]);
  expect(await store.query('SELECT budget_id FROM payers')).toEqual([
    { budget_id: paused.id },
  ]);
});
