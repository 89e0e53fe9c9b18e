import { InquestClient } from '@inquest/client';
import { MAX_LIVE_QUERIES_PER_RUN } from '@inquest/contracts';
import {
  makeWorkspace,
  PlayedLoki,
  PlayedSlack,
  eventually,
  runCli,
  useTools,
} from '@inquest/testing';
import { afterAll, beforeEach, describe, expect, it } from '@jest/globals';
import { join } from 'node:path';
import { scriptedStack, SHOP } from './support/scripted-stack';

const ALERTS_TOKEN = 'a-token-for-alerts-only';
const LOKI_TOKEN = 'only-the-executor-knows';
const ONSET = Date.now() - 10 * 60_000;
const REFUSED = '{service_name="checkout"} |= "refused"';

const loki = await new PlayedLoki().start();
for (let time = ONSET - 20 * 60_000; time < Date.now(); time += 10_000) {
  for (const service_name of ['checkout', 'cart'])
    loki.push(time, { service_name }, 'level=info msg="request served"');
  if (time >= ONSET)
    loki.push(
      time,
      { service_name: 'checkout' },
      'level=error msg="connection refused"',
    );
}

const slack = new PlayedSlack();
await slack.start();
const channel_id = slack.addChannel();

const [shop, blog] = [makeWorkspace(SHOP), makeWorkspace(SHOP)];
const logs = {
  type: 'loki',
  url: loki.url,
  token_variable: 'LOKI_TOKEN',
  headers: { 'X-Scope-OrgID': PlayedLoki.TENANT },
  workspaces: shop,
  timeout_seconds: 60,
};
const folder = makeWorkspace({
  sources: JSON.stringify({
    sources: { logs, scarce: { ...logs, max_requests_per_minute: 1 } },
  }),
  integrations: JSON.stringify({
    channels: [{ slack: channel_id, workspace: shop, live: 'logs' }],
    alerts: [
      { name: 'shop', workspace: shop, live: ['logs'], model: 'offline' },
    ],
  }),
});
const context = scriptedStack(() => ({
  replicas: 2,
  env: {
    INQUEST_LIVE_SOURCES: join(folder, 'sources'),
    INQUEST_INTEGRATIONS: join(folder, 'integrations'),
    INQUEST_ALERTS_TOKEN: ALERTS_TOKEN,
    LOKI_TOKEN,
    ...slack.env,
  },
}));

beforeEach(() => {
  loki.is_down = false;
  loki.requests.length = 0;
});
afterAll(() => {
  loki.stop();
  slack.stop();
});

const inquest = (...args) =>
  runCli(args, {
    cwd: shop,
    env: {
      INQUEST_URL: context.stack.url,
      INQUEST_API_KEY: context.stack.api_key,
    },
  });

const asking =
  (...queries) =>
  (prompt) =>
    prompt.role === 'solver' && prompt.read.length === 0
      ? useTools(
          prompt,
          ...queries.map((sql) => ({
            name: 'deep_query',
            arguments: { live: 'logs', sql },
          })),
        )
      : undefined;

const servicesIn = async (run_id) =>
  (
    await context.client.tables.query({
      run_id,
      sql: 'SELECT DISTINCT service FROM logs ORDER BY 1',
    })
  ).rows.flat();

describe('outside a run', () => {
  it("answers in the source's own language", async () => {
    const { stdout } = await inquest(
      'query',
      '--json',
      '--live',
      'logs',
      REFUSED,
    );
    const { columns, rows } = JSON.parse(stdout);
    expect(columns).toEqual(['time', 'service_name', 'message']);
    expect(rows[0]).toEqual([
      new Date(ONSET).toISOString(),
      'checkout',
      'level=error msg="connection refused"',
    ]);
    expect(loki.requests[0].headers.authorization).toBe(`Bearer ${LOKI_TOKEN}`);
  });

  it('compares the window around an onset', async () => {
    const onset = new Date(ONSET).toISOString();
    const { stdout } = await inquest(
      'compare',
      '--json',
      '--live',
      'logs',
      '--onset',
      onset,
    );
    expect(JSON.parse(stdout).suspects).toMatchObject([
      { service: 'checkout', shifts: [{ kind: 'log_started' }] },
    ]);
  });

  it('holds a source to its limit across executors', async () => {
    const answers = await Promise.allSettled(
      Array.from({ length: 6 }, () =>
        fetch(`${context.stack.url}/v1/query`, {
          method: 'POST',
          headers: {
            authorization: `Bearer ${context.stack.api_key}`,
            'content-type': 'application/json',
          },
          body: JSON.stringify({ live: 'scarce', sql: REFUSED }),
        }),
      ),
    );
    expect(answers.map(({ value }) => value.status).sort()).toEqual([
      200, 429, 429, 429, 429, 429,
    ]);
    expect(loki.requests).toHaveLength(1);
  });

  it('is checked by doctor', async () => {
    expect((await inquest('doctor')).stdout).toMatch(/✓ live logs +It answers/);
    loki.is_down = true;
    expect(await inquest('doctor')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/✗ live logs +It answered 503/),
    });
  });
});

describe('a run', () => {
  it("cites an agent's reply, which outlasts the source and the run that asked", async () => {
    const { id, run, report, prompts } = await context.finish({
      live: ['logs'],
      intercept: asking(REFUSED),
    });
    const [citation] = report.claims.flatMap((claim) => claim.citations);
    expect(citation).toMatchObject({
      kind: 'snapshot',
      path: expect.stringMatching(/^@live\/asked\//),
      quote: expect.stringContaining('connection refused'),
    });
    expect(JSON.stringify(prompts)).toContain('logs (LogQL)');
    expect(JSON.stringify(prompts) + context.stack.logs()).not.toContain(
      LOKI_TOKEN,
    );

    loki.is_down = true;
    expect((await inquest('verify', id)).code).toBe(0);
    const next = await context.client.runs.start({
      workspace_id: run.workspace_id,
      continue_from: id,
      memory: false,
    });
    const continued = await context.client.runs.wait(next.id);
    expect((await inquest('delete', id)).code).toBe(0);
    expect(continued.report.claims[0].citations[0].path).toBe(citation.path);
    expect((await inquest('verify', next.id)).code).toBe(0);
    expect(await servicesIn(next.id)).toEqual(['cart', 'checkout']);
  });

  it('plots what changed in the terminal, and suggests a command that reads the same', async () => {
    const evidence = [
      '--live',
      'logs',
      '--onset',
      new Date(ONSET).toISOString(),
      '--timezone',
      'UTC',
    ];
    const { stdout, stderr } = await inquest(
      'plan',
      'Why?',
      '--model',
      'offline',
      ...evidence,
    );
    expect(stderr).toMatch(/What changed[^]*connection refused/);
    expect(stdout).toContain(`${evidence.join(' ')} 'Why?'`);
  });

  it('holds its agents to their queries', async () => {
    let turns = 0;
    const queries = (turn) =>
      Array.from(
        { length: 4 },
        (_, n) => `{service_name="cart"} |= "${turn}-${n}"`,
      );
    const { prompts } = await context.finish({
      live: 'logs',
      budget: 'large',
      intercept: (prompt) =>
        prompt.role === 'solver' && turns < 6
          ? asking(...queries(turns++))({ ...prompt, read: [] })
          : undefined,
    });
    const asked = loki.requests.filter(({ url }) =>
      url.search.includes('cart'),
    );
    expect(asked).toHaveLength(MAX_LIVE_QUERIES_PER_RUN);
    expect(JSON.stringify(prompts)).toContain('has had its 20 live queries');
  });

  it('goes on without a source that is down, and says so', async () => {
    loki.is_down = true;
    const { report } = await context.finish({ live: 'logs' });
    expect(report.claims).not.toEqual([]);
    expect(report.display_text).toContain('The live source logs gave no reply');
  });

  it('pays for the argument only when it has live sources', async () => {
    const sources = [
      { name: 'app.log', text: '2026-01-05 15:00:00 INFO paid\n' },
    ];
    const shown = JSON.stringify((await context.finish({ sources })).prompts);
    expect(shown).toContain('deep_query');
    expect(shown).not.toContain("source's language");
  });

  it("takes its workspace's sources, unless it names none", async () => {
    const { client } = context;
    const path = makeWorkspace(SHOP);
    await inquest('plan', '--configure', '--workspace', path, '--live', 'logs');
    const { id: workspace_id } = await client.workspaces.register({ path });
    const body = { workspace_id, problem: 'Why?', model: 'offline' };
    await client.runs.start({ ...body, live: [] });
    expect(loki.requests).toEqual([]);
    expect(await servicesIn((await client.runs.start(body)).id)).toEqual([
      'cart',
      'checkout',
    ]);
  });

  it("takes its channel's sources", async () => {
    await fetch(`${context.stack.url}/hooks/chat/slack`, {
      method: 'POST',
      ...slack.command('/deep-planning', '--model offline Why?', {
        channel_id,
      }),
    });
    const run_id = await eventually(
      () => /run-[\w-]+/.exec(slack.posts[0].text)[0],
    );
    expect(await servicesIn(run_id)).toEqual(['cart', 'checkout']);
  });

  it("is narrowed by an alert's labels, in a folder that is no repository", async () => {
    const alert = {
      status: 'firing',
      fingerprint: 'f1',
      startsAt: new Date(ONSET).toISOString(),
      labels: { alertname: 'Errors', service: 'checkout' },
    };
    const response = await fetch(`${context.stack.url}/hooks/alerts`, {
      method: 'POST',
      headers: { authorization: `Bearer ${ALERTS_TOKEN}` },
      body: JSON.stringify({ alerts: [alert] }),
    });
    const [{ run_id }] = (await response.json()).items;
    // The hook answers once the run is asked for, which is before it begins.
    expect(await eventually(() => servicesIn(run_id))).toEqual(['checkout']);
    const { report } = await context.client.runs.wait(run_id);
    expect(report.display_text).toContain('connection refused');
  });
});

it("keeps a restricted key to its workspace's sources", async () => {
  const keyFor = async (path) => {
    const { id } = await context.client.workspaces.register({ path });
    const { api_key } = await context.client.keys.create({
      id: `key-${id.slice(-8)}`,
      scope: 'write',
      workspace_ids: [id],
    });
    return {
      id,
      client: new InquestClient({ url: context.stack.url, api_key }),
    };
  };
  const [own, other] = [await keyFor(shop), await keyFor(blog)];
  const query = { live: 'logs', sql: REFUSED };
  const refusal = 'There is no live source logs that lists this workspace.';
  await expect(other.client.tables.query(query)).rejects.toThrow(refusal);
  await expect(other.client.tables.compare({ live: 'logs' })).rejects.toThrow(
    refusal,
  );
  await expect(
    other.client.runs.start({
      workspace_id: other.id,
      problem: 'Why?',
      model: 'offline',
      live: 'logs',
    }),
  ).rejects.toThrow(refusal);
  await expect(
    other.client.tables.query({ ...query, workspace_id: own.id }),
  ).rejects.toThrow();
  await expect(other.client.liveSources.check()).rejects.toThrow('restricted');
  const choicesOf = ({ client, id }) =>
    client.liveSources.choices({ workspace_id: id });
  expect(await choicesOf(own)).toEqual({ names: ['logs', 'scarce'] });
  expect(await choicesOf(other)).toEqual({ names: [] });
  await expect(choicesOf({ ...other, id: own.id })).rejects.toThrow(
    'no workspace',
  );
  expect(loki.requests).toEqual([]);
  expect((await own.client.tables.query(query)).rows).not.toEqual([]);
});
