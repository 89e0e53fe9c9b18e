import { freePort } from '@inquest/local-stack';
import {
  cleanEnvironment,
  eventually,
  makeWorkspace,
  Repository,
  runCli,
  useTools,
} from '@inquest/testing';
import { beforeAll, expect, it } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { output } from './support/programs';
import { scriptedStack } from './support/scripted-stack';
import { serversOfThisFile } from './support/servers-on-path';

const ALERTS_TOKEN = 'a-token-for-alerts-only';
const STEP_SECONDS = 15;
const NOW = Math.floor(Date.now() / 1000);
const FAULT = NOW - 8 * 60;

const serve = serversOfThisFile();
const prometheus = `127.0.0.1:${await freePort()}`;
const alertmanager = `127.0.0.1:${await freePort()}`;

const shop = new Repository();

function commitAt(seconds, message, files) {
  const date = `${seconds} +0000`;
  shop.write(files);
  shop.git('add', '.');
  execFileSync('git', ['commit', '--message', message, '--date', date], {
    cwd: shop.path,
    env: cleanEnvironment({ GIT_COMMITTER_DATE: date }),
  });
  return shop.git('rev-parse', 'HEAD');
}

commitAt(NOW - 30 * 86_400, 'Add the shop', {
  'checkout/pool.py': 'POOL_SIZE = 50\n',
  'cart/basket.py': 'MAX_ITEMS = 100\n',
});
const culprit = commitAt(FAULT - 300, 'Shrink the pool of checkout', {
  'checkout/pool.py': 'POOL_SIZE = 2\n',
});

/** The past two hours, in which checkout began to fail. They run a little past now, so that a slow start still fires. */
function recordedSamples() {
  const samples = ['checkout', 'cart'].flatMap((job) => {
    let errors = 0;
    const lines = [];
    for (let time = NOW - 7200; time < NOW + 600; time += STEP_SECONDS) {
      errors += job === 'checkout' && time > FAULT ? 90 : 3;
      lines.push(`http_errors_total{job="${job}"} ${errors} ${time}`);
    }
    return lines;
  });
  return ['# TYPE http_errors counter', ...samples, '# EOF\n'].join('\n');
}

const folder = makeWorkspace({
  samples: recordedSamples(),
  'sources.yaml': JSON.stringify({
    sources: {
      metrics: {
        type: 'prometheus',
        url: `http://${prometheus}`,
        workspaces: shop.path,
        timeout_seconds: 60,
      },
    },
  }),
  'integrations.yaml': JSON.stringify({
    alerts: [
      { name: 'shop', workspace: shop.path, live: 'metrics', model: 'offline' },
    ],
  }),
  'rules.yaml': JSON.stringify({
    groups: [
      {
        name: 'shop',
        rules: [
          {
            alert: 'HighErrorRate',
            expr: 'sum by (job) (rate(http_errors_total[1m])) > 1',
          },
        ],
      },
    ],
  }),
  'prometheus.yaml': JSON.stringify({
    global: { evaluation_interval: '1s' },
    rule_files: ['rules.yaml'],
    alerting: {
      alertmanagers: [{ static_configs: [{ targets: [alertmanager] }] }],
    },
  }),
});

const world = scriptedStack(() => ({
  env: {
    INQUEST_LIVE_SOURCES: join(folder, 'sources.yaml'),
    INQUEST_INTEGRATIONS: join(folder, 'integrations.yaml'),
    INQUEST_ALERTS_TOKEN: ALERTS_TOKEN,
  },
}));

const inquest = (...args) =>
  runCli(args, {
    cwd: shop.path,
    env: { INQUEST_URL: world.stack.url, INQUEST_API_KEY: world.stack.api_key },
  });

beforeAll(async () => {
  const webhook = {
    url: `${world.stack.url}/hooks/alerts`,
    http_config: { authorization: { credentials: ALERTS_TOKEN } },
  };
  const settings = makeWorkspace({
    file: JSON.stringify({
      route: { receiver: 'inquest', group_wait: '0s' },
      receivers: [{ name: 'inquest', webhook_configs: [webhook] }],
    }),
  });
  serve('prometheus-alertmanager', {
    'config.file': join(settings, 'file'),
    'storage.path': join(settings, 'data'),
    'web.listen-address': alertmanager,
    'cluster.listen-address': '',
  });
  const data = join(folder, 'data');
  output(
    'promtool',
    'tsdb',
    'create-blocks-from',
    'openmetrics',
    join(folder, 'samples'),
    data,
  );
  await untilReady(alertmanager);
  serve('prometheus', {
    'config.file': join(folder, 'prometheus.yaml'),
    'storage.tsdb.path': data,
    'web.listen-address': prometheus,
    'rules.alert.resend-delay': '1s',
  });
  await untilReady(prometheus);
});

const untilReady = (address) =>
  eventually(async () =>
    expect((await fetch(`http://${address}/-/ready`)).ok).toBe(true),
  );

it('reports on a real alert with the metric and the commit, and no model', async () => {
  const { id } = await eventually(async () => {
    const { items } = await world.client.runs.list();
    expect(items).toHaveLength(1);
    return items[0];
  }, 120_000);
  const { report } = await world.client.runs.wait(id);
  const citations = report.claims.flatMap((claim) => claim.citations);
  expect(citations).toContainEqual(
    expect.objectContaining({
      kind: 'query',
      query: expect.objectContaining({
        sql: expect.stringMatching(/'checkout'.*alert_HighErrorRate/s),
        examples: expect.arrayContaining([
          expect.objectContaining({
            path: '@live/metrics/alert_HighErrorRate.jsonl',
            text: expect.stringContaining('"job":"checkout","value":6'),
          }),
        ]),
      }),
    }),
  );
  expect(citations.map(({ quote }) => quote).join()).toContain(
    culprit.slice(0, 10),
  );
  expect((await inquest('verify', id)).code).toBe(0);

  // The alert fired just now, but its condition has held for minutes.
  const { onset, onset_from, suspects } = await world.client.tables.compare({
    run_id: id,
  });
  expect(onset_from).toBe('alert');
  expect(Math.abs(Date.parse(onset) / 1000 - FAULT)).toBeLessThan(60);
  expect(suspects.map(({ service }) => service)).toEqual(['checkout']);
});

it('answers PromQL, and passes on what Prometheus says of a mistake', async () => {
  const asked = await inquest(
    'query',
    '--json',
    '--live',
    'metrics',
    'rate(http_errors_total{job="checkout"}[1m])',
  );
  const { columns, rows } = JSON.parse(asked.stdout);
  expect(columns).toEqual(['time', 'metric', 'job', 'value']);
  expect([rows[0][3], rows.at(-1)[3]]).toEqual([
    expect.closeTo(0.2),
    expect.closeTo(6),
  ]);
  const mistaken = await inquest('query', '--live', 'metrics', 'rate(up)');
  expect(mistaken.stderr).toContain('expected type range vector');
  expect((await inquest('doctor')).stdout).toMatch(
    /✓ live metrics +It answers/,
  );
});

it('gives an agent each series on one line', async () => {
  const call = {
    name: 'deep_query',
    arguments: { live: 'metrics', sql: 'rate(http_errors_total[1m])' },
  };
  const { report } = await world.finish({
    live: 'metrics',
    intercept: (prompt) =>
      prompt.role === 'solver' && prompt.read.length === 0
        ? useTools(prompt, call)
        : undefined,
  });
  const [{ quote }] = report.claims.flatMap((claim) => claim.citations);
  expect(quote).toMatch(/"job":"checkout".*"values":\[0.2,0.2,.*,6\]/);
});
