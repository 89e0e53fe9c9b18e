import { SERVICES } from '@inquest/contracts';
import { freePort } from '@inquest/local-stack';
import {
  CHECKOUT,
  eventually,
  makeFolder,
  makeWorkspace,
} from '@inquest/testing';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { serveCollector } from './support/collector';
import { locate, output } from './support/programs';
import { gate, scriptedStack } from './support/scripted-stack';

const read = (path) => readFileSync(join(CHECKOUT, path), 'utf8');
const rules = parse(read('deploy/prometheus/alerts.yml')).groups.flatMap(
  ({ rules }) => rules,
);
const panelQueries = JSON.parse(read('deploy/grafana/dashboard.json'))
  .panels.flatMap(({ targets }) => targets)
  .map(({ expr }) => expr.replaceAll('$__rate_interval', '1m'));

const receiver = await serveCollector();
const files = makeWorkspace({
  'connections.yaml': stringify({
    connections: {
      compatible: { prices: { input_per_million: 3, output_per_million: 15 } },
    },
  }),
});
const world = scriptedStack(() => ({
  split: true,
  env: {
    INQUEST_CONNECTIONS: join(files, 'connections.yaml'),
    INQUEST_MAX_AGENTS: '1',
    INQUEST_WEBHOOK_ALLOW: receiver.url,
    INQUEST_WEBHOOK_SECRET: randomBytes(32).toString('base64'),
  },
}));
let prometheus, address;

beforeAll(async () => {
  const targets = world.stack.processes.map(({ url }) => new URL(url).host);
  const folder = makeWorkspace({
    'prometheus.yml': stringify({
      global: { scrape_interval: '1s', evaluation_interval: '1s' },
      rule_files: [join(CHECKOUT, 'deploy/prometheus/alerts.yml')],
      scrape_configs: [{ job_name: 'inquest', static_configs: [{ targets }] }],
    }),
  });
  address = `127.0.0.1:${await freePort()}`;
  prometheus = spawn(
    locate('prometheus'),
    [
      `--config.file=${join(folder, 'prometheus.yml')}`,
      `--storage.tsdb.path=${makeFolder('prometheus')}`,
      `--web.listen-address=${address}`,
    ],
    { stdio: 'ignore' },
  );
});

afterAll(() => {
  prometheus?.kill('SIGKILL');
  receiver.stop();
});

async function query(query) {
  const response = await fetch(
    `http://${address}/api/v1/query?${new URLSearchParams({ query })}`,
  );
  const { data, error } = await response.json();
  if (error) throw new Error(`${query}: ${error}`);
  return data.result;
}

const expectValue = (expression, value) =>
  eventually(async () => {
    const values = (await query(expression)).map((each) =>
      Number(each.value[1]),
    );
    expect({ expression, values }).toEqual({ expression, values: [value] });
  });

it('passes promtool: the configuration, the rules and their tests', () => {
  output('promtool', 'check', 'config', 'deploy/prometheus/prometheus.yml');
  output('promtool', 'test', 'rules', 'deploy/prometheus/alerts.test.yml');
});

it('has a test and a remedy for every alert', () => {
  for (const { alert } of rules) {
    expect(read('deploy/prometheus/alerts.test.yml')).toContain(alert);
    expect(read('docs/guides/operations.md')).toContain(alert);
  }
});

it('scrapes all six services', () => expectValue('sum(up)', SERVICES.length));

it('sees slots fill, the queue grow and a delivery wait', async () => {
  const replies = gate();
  receiver.hangs = true;
  const { id } = await world.start({
    model: 'compatible:tree',
    deliver_to: [{ type: 'webhook', url: `${receiver.url}/hook` }],
    intercept: ({ role }) => (role === 'solver' ? replies.opened : undefined),
  });
  await expectValue('inquest_runs{phase="running"}', 1);
  await expectValue('inquest_slots_busy', 1);
  await expectValue('inquest_queued_attempts', 2);
  replies.open();
  const run = await world.client.runs.wait(id);
  await expectValue('inquest_pending_deliveries', 1);
  receiver.hangs = false;
  await expectValue('inquest_delivery_posts_total{outcome="ok"}', 1);
  await expectValue('inquest_pending_deliveries', 0);
  await expectValue('sum(inquest_tokens_total)', run.budget.tokens.spent);
  await expectValue('inquest_queue_wait_seconds_count', run.budget.jobs);
  await expectValue(
    'inquest_run_duration_seconds_count{outcome="answered"}',
    1,
  );
});

it('has data for every query of the dashboard, and every metric of an alert', async () => {
  const names = rules.flatMap(({ expr }) => expr.match(/inquest_\w+/g));
  for (const expression of [...panelQueries, ...names])
    await eventually(async () =>
      expect([expression, (await query(expression)).length > 0]).toEqual([
        expression,
        true,
      ]),
    );
});

it("passes promtool's check of each service's metrics", async () => {
  for (const { url } of world.stack.processes) {
    const input = await (await fetch(`${url}/metrics`)).text();
    execFileSync(locate('promtool'), ['check', 'metrics'], { input });
  }
});

it('raises alerts when a service and then the bus go away', async () => {
  await expectValue('absent(ALERTS{alertname=~"InquestServ.*"})', 1);
  await world.stack.process('ledger').kill();
  await expectValue('ALERTS{alertname="InquestServiceDown"}', 1);
  await world.stack.nats.kill();
  await expectValue(
    'count(ALERTS{alertname="InquestServerUnreachable", check="bus"})',
    SERVICES.length - 1,
  );
});
