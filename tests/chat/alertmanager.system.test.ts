import { freePort } from '@inquest/local-stack';
import {
  CHECKOUT,
  cleanEnvironment,
  eventually,
  makeWorkspace,
} from '@inquest/testing';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import {
  ALERTS_TOKEN,
  platformStack,
  untilAcknowledged,
} from './platform-stack';

let here, alertmanager, url;

const chat = platformStack({
  alerts() {
    here = chat.channel('slack');
    const deliver_to = [{ slack: here.channel_id }];
    return [
      { name: 'all', workspace: chat.root, max_runs_per_hour: 3, deliver_to },
    ];
  },
});

/** The receiver that is shipped, at this stack's address, and repeating every second. */
beforeAll(async () => {
  const folder = makeWorkspace({ token: `${ALERTS_TOKEN}\n` });
  const shipped = join(CHECKOUT, 'deploy/chat/alertmanager.yaml');
  const config = parse(readFileSync(shipped, 'utf8'));
  const [webhook] = config.receivers[0].webhook_configs;
  webhook.url = chat.stack.url + new URL(webhook.url).pathname;
  webhook.http_config.authorization.credentials_file = join(folder, 'token');
  webhook.send_resolved = true;
  Object.assign(config.route, {
    group_wait: '0s',
    group_interval: '1s',
    repeat_interval: '1s',
  });
  writeFileSync(join(folder, 'config.yaml'), stringify(config));

  const address = `127.0.0.1:${await freePort()}`;
  url = `http://${address}`;
  alertmanager = spawn(
    'prometheus-alertmanager',
    [
      `--config.file=${join(folder, 'config.yaml')}`,
      `--storage.path=${join(folder, 'data')}`,
      `--web.listen-address=${address}`,
      '--cluster.listen-address=',
    ],
    { stdio: 'ignore', env: cleanEnvironment({ PATH: process.env.PATH }) },
  );
  await once(alertmanager, 'spawn');
  await eventually(async () =>
    expect((await fetch(`${url}/-/ready`)).ok).toBe(true),
  );
});

afterAll(() => void alertmanager?.kill('SIGKILL'));

async function raise(instances, fields = {}) {
  const alerts = instances.map((instance) => ({
    labels: { alertname: 'CheckoutTimeouts', instance },
    ...fields,
  }));
  const response = await fetch(`${url}/api/v2/alerts`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(alerts),
  });
  expect(response.status).toBe(200);
}

const untilCounted = (outcome, least) =>
  eventually(async () => {
    const metrics = await (await fetch(`${chat.stack.url}/metrics`)).text();
    const line = new RegExp(
      `^inquest_alerts_total.*"${outcome}".* (\\d+)$`,
      'm',
    );
    expect(Number(line.exec(metrics)?.[1])).toBeGreaterThanOrEqual(least);
  });

async function expectReportedRuns(count) {
  await eventually(async () => {
    const { items } = await chat.client.runs.list();
    expect(items).toHaveLength(count);
    for (const { id } of items) await untilAcknowledged(chat.client, id);
  });
  expect(
    here.posts().filter(({ text }) => /Answered\./.test(text)),
  ).toHaveLength(count);
}

it('starts one run for each episode however often it is sent, and caps a storm', async () => {
  await raise(['web-1'], { annotations: { summary: 'p99 is 9 s' } });
  await untilCounted('run', 2);
  await raise(['web-1'], { annotations: { summary: 'p99 is 12 s' } });
  await untilCounted('run', 4);
  await expectReportedRuns(1);

  await raise(['web-1'], { endsAt: new Date().toISOString() });
  await untilCounted('resolved', 1);
  await raise(['web-1']);
  await expectReportedRuns(2);

  await raise(Array.from({ length: 50 }, (_, n) => `storm-${n}`));
  await untilCounted('over_cap', 2 * 49);
  await expectReportedRuns(3);
});
