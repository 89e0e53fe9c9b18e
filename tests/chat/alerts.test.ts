import { eventually } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { gate } from '../support/scripted-stack';
import {
  ALERTS_TOKEN,
  platformStack,
  untilAcknowledged,
} from './platform-stack';

const channels = {};

const chat = platformStack({
  replicas: 2,
  alerts() {
    const rule = (name, platform, fields = {}) => {
      channels[name] = chat.channel(platform);
      const deliver_to = { [platform]: channels[name].channel_id };
      const match = { team: name };
      return { name, match, workspace: chat.root, deliver_to, ...fields };
    };
    return [
      rule('payments', 'slack'),
      rule('storm', 'discord', { max_runs_per_hour: 3 }),
      rule('search', 'mattermost'),
      rule('thrifty', 'slack', { daily_tokens: 1 }),
      rule('broken', 'slack', { model: 'nowhere:none' }),
    ];
  },
});

/** As Grafana sends it. */
const alert = (team, fingerprint, fields = {}) => ({
  status: 'firing',
  labels: { alertname: 'CheckoutTimeouts', team, grafana_folder: 'Shop' },
  annotations: { summary: 'Checkouts time out @channel <!here>' },
  startsAt: '2026-01-31T13:00:00.123456789+01:00',
  endsAt: '0001-01-01T00:00:00Z',
  fingerprint,
  values: { B: 44.2, C: 1 },
  dashboardURL: '',
  ...fields,
});

async function notify(alerts, { token = ALERTS_TOKEN, replica = 0 } = {}) {
  const { url } = chat.stack.process('gateway', replica);
  const response = await fetch(`${url}/hooks/alerts`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify({ version: '1', orgId: 1, status: 'firing', alerts }),
  });
  return { status: response.status, ...(await response.json()) };
}

const countRuns = async () =>
  (await chat.client.runs.list({ limit: 100 })).items.length;

it('refuses a wrong token and a malformed body, and starts nothing', async () => {
  const firing = [alert('payments', 'a')];
  expect((await notify(firing, { token: 'wrong' })).status).toBe(401);
  expect(
    await notify([alert('payments', 'a', { startsAt: 'now' })]),
  ).toMatchObject({
    status: 422,
    field: 'alerts[0].startsAt',
  });
  expect(await countRuns()).toBe(0);
});

it('starts one run for an episode, even once that run is deleted, and reports where the rule says', async () => {
  const [first, second] = await Promise.all(
    [0, 1].map((replica) =>
      notify(
        [
          alert('payments', 'a'),
          alert('payments', 'b', { status: 'resolved' }),
          alert('others', 'c'),
        ],
        { replica },
      ),
    ),
  );
  expect(first.items.map(({ outcome }) => outcome)).toEqual([
    'run',
    'resolved',
    'no_rule',
  ]);
  expect(second).toEqual(first);
  const [{ run_id }] = first.items;
  await untilAcknowledged(chat.client, run_id);
  expect(await channels.payments.until(/CheckoutTimeouts/)).toMatchObject({
    text: expect.stringContaining('B: 44.2'),
    is_live: false,
  });
  const { items } = await chat.client.runs.events(run_id);
  expect(items[0].actor).toBe('alert:payments');

  await chat.client.runs.delete(run_id);
  const changed = alert('payments', 'a', { values: null, annotations: null });
  expect((await notify([changed])).items[0].run_id).toBe(run_id);
  expect(await countRuns()).toBe(0);
  await notify([alert('payments', 'a', { startsAt: '2026-02-01T00:00:00Z' })]);
  await eventually(async () => expect(await countRuns()).toBe(1));
});

it('caps a storm, across replicas', async () => {
  const storm = Array.from({ length: 200 }, (_, n) => alert('storm', `s${n}`));
  const replies = await Promise.all([
    notify(storm),
    notify(storm.toReversed(), { replica: 1 }),
  ]);
  const run_ids = replies.flatMap(({ items }) =>
    items.flatMap(({ run_id }) => run_id ?? []),
  );
  expect(new Set(run_ids).size).toBe(3);
  for (const id of run_ids) await untilAcknowledged(chat.client, id);
  expect(chat.stack.logs()).toContain('"over_cap":197');
});

it("lets the channel answer the run's pause, and ask about its report, in the thread", async () => {
  const { open, opened } = gate();
  chat.intercept = () => opened;
  const here = channels.search;
  const [{ run_id }] = (await notify([alert('search', 'd')])).items;
  await eventually(() => chat.client.runs.get(run_id));
  await chat.client.runs.pause(run_id);
  const pause = await here.until(/is paused/);
  open();
  await here.type('/deep-planning --resume', { thread_id: pause.id });
  const report = await here.until(/Answered\./);
  await here.type('/inquest Since when?', { thread_id: report.id });
  expect(await here.until(/From a summary/)).toMatchObject({
    thread_id: report.id,
  });
});

it('tells the sender of a rule that cannot run, and still takes the other alerts', async () => {
  const before = await countRuns();
  expect(
    await notify([alert('broken', 'e'), alert('payments', 'f')]),
  ).toMatchObject({
    status: 422,
    code: 'unknown_model',
  });
  await eventually(async () => expect(await countRuns()).toBe(before + 1));
  expect(chat.stack.logs()).not.toContain(ALERTS_TOKEN);
});

it('masks a secret in an alert', async () => {
  const annotations = { summary: 'postgres://app:hunter22@db is away' };
  const { items } = await notify([alert('search', 'leaky', { annotations })]);
  const run_id = items[0].run_id;
  const { problem } = await eventually(() => chat.client.runs.get(run_id));
  expect(problem).toContain('postgres://app:[MASKED]@db');
});

it("holds a run under way to its rule's allowance", async () => {
  const { items } = await notify([alert('thrifty', 'dear')]);
  const run = await eventually(() => chat.client.runs.wait(items[0].run_id));
  expect(run.report.stop_reason).toContain('The daily allowance');
  expect(run.budget.requests).toBe(1);
});
