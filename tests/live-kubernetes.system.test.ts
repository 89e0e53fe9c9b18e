import { LiveSources, pull, rowsOf } from '@inquest/live';
import { freePort } from '@inquest/local-stack';
import { dispatcherFor } from '@inquest/outbound';
import {
  CHECKOUT,
  eventually,
  makeCertificate,
  makeWorkspace,
  startStack,
} from '@inquest/testing';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { serversOfThisFile } from './support/servers-on-path';

const ADMIN = 'the-token-of-this-test';
const SHOP = '/api/v1/namespaces/shop';
const APPS = '/apis/apps/v1/namespaces/shop';
const RBAC = '/apis/rbac.authorization.k8s.io/v1/namespaces/shop';

const serve = serversOfThisFile();
const tls = await makeCertificate();
const url = `https://127.0.0.1:${await freePort()}`;
const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const cluster = {
  type: 'kubernetes',
  url,
  token_file: 'reader',
  ca_file: tls.cert_file,
};
const folder = makeWorkspace({
  'sa.key': privateKey.export({ type: 'pkcs1', format: 'pem' }),
  'tokens.csv': `${ADMIN},admin,1,system:masters\n`,
  kubeconfig: JSON.stringify({
    clusters: [
      {
        name: 'it',
        cluster: { server: url, 'certificate-authority': tls.cert_file },
      },
    ],
    users: [{ name: 'it', user: { token: ADMIN } }],
    contexts: [{ name: 'it', context: { cluster: 'it', user: 'it' } }],
    'current-context': 'it',
  }),
  'sources.yaml': JSON.stringify({
    sources: {
      cluster: { ...cluster, namespaces: 'shop', timeout_seconds: 60 },
      forbidden: { ...cluster, namespaces: 'default', timeout_seconds: 60 },
    },
  }),
});
const env = { INQUEST_LIVE_SOURCES: join(folder, 'sources.yaml') };
const sources = new LiveSources(env, async () => true);
const secondsAgo = (seconds) =>
  new Date(Date.now() - seconds * 1000).toISOString();

const logRequests = [];
const kubelet = createServer(tls, (request, response) => {
  const { searchParams } = new URL(request.url, url);
  logRequests.push(Object.fromEntries(searchParams));
  const said = searchParams.get('previous')
    ? 'ERROR out of memory'
    : 'INFO listening';
  response.end(`${secondsAgo(30).replace('Z', '000000Z')} ${said}\n`);
});

async function api(method, path, body) {
  const dispatcher = await dispatcherFor({}, tls.cert_file);
  const response = await dispatcher.request({
    origin: url,
    path,
    method,
    headers: {
      authorization: `Bearer ${ADMIN}`,
      'content-type':
        method === 'PATCH'
          ? 'application/merge-patch+json'
          : 'application/json',
    },
    body: body && JSON.stringify(body),
  });
  const text = await response.body.text();
  if (response.statusCode >= 300) throw new Error(text);
  return JSON.parse(text);
}

async function startCluster() {
  const [etcd, peer] = [await freePort(), await freePort()].map(
    (port) => `http://127.0.0.1:${port}`,
  );
  serve('etcd', {
    'data-dir': join(folder, 'etcd'),
    'listen-client-urls': etcd,
    'advertise-client-urls': etcd,
    'listen-peer-urls': peer,
  });
  serve('kube-apiserver', {
    'etcd-servers': etcd,
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'endpoint-reconciler-type': 'none',
    'secure-port': new URL(url).port,
    'tls-cert-file': tls.cert_file,
    'tls-private-key-file': tls.key_file,
    'service-cluster-ip-range': '10.0.0.0/24',
    'service-account-issuer': 'https://localhost',
    'service-account-key-file': join(folder, 'sa.key'),
    'service-account-signing-key-file': join(folder, 'sa.key'),
    'token-auth-file': join(folder, 'tokens.csv'),
    'authorization-mode': 'RBAC',
    'disable-admission-plugins': 'ServiceAccount',
  });
  await eventually(() => api('GET', '/api/v1/namespaces/default'), 180_000);
  serve('kube-controller-manager', {
    kubeconfig: join(folder, 'kubeconfig'),
    controllers: 'deployment,replicaset',
    'leader-elect': false,
    'bind-address': '127.0.0.1',
    'secure-port': 0,
  });
}

/** The role that is shipped is all that the source has. */
async function grantShippedRole() {
  const shipped = readFileSync(
    join(CHECKOUT, 'deploy/live/kubernetes-role.yaml'),
    'utf8',
  );
  const [account, role, binding] = parseAllDocuments(shipped).map((it) =>
    it.toJS(),
  );
  await api('POST', `${SHOP}/serviceaccounts`, account);
  await api('POST', `${RBAC}/roles`, role);
  await api('POST', `${RBAC}/rolebindings`, binding);
  const { status } = await api(
    'POST',
    `${SHOP}/serviceaccounts/inquest-reader/token`,
    { spec: {} },
  );
  writeFileSync(join(folder, 'reader'), `${status.token}\n`);
}

const template = (version, pool) => ({
  metadata: { labels: { app: 'checkout' } },
  spec: {
    nodeName: 'one',
    containers: [
      {
        name: 'app',
        image: `checkout:${version}`,
        env: [{ name: 'POOL', value: pool }],
      },
    ],
  },
});

async function rollOut(revision, ...version) {
  const path = `${APPS}/deployments/checkout`;
  if (revision > 1)
    await api('PATCH', path, { spec: { template: template(...version) } });
  await eventually(async () => {
    const { metadata } = await api('GET', path);
    expect(metadata.annotations['deployment.kubernetes.io/revision']).toBe(
      `${revision}`,
    );
  }, 120_000);
}

let crashed;

beforeAll(async () => {
  await startCluster();
  await once(kubelet.listen(0, '127.0.0.1'), 'listening');
  await api('POST', '/api/v1/nodes', {
    metadata: { name: 'one' },
    status: {
      addresses: [{ type: 'InternalIP', address: '127.0.0.1' }],
      daemonEndpoints: { kubeletEndpoint: { Port: kubelet.address().port } },
    },
  });
  await api('POST', '/api/v1/namespaces', { metadata: { name: 'shop' } });
  await grantShippedRole();
  await api('POST', `${APPS}/deployments`, {
    metadata: { name: 'checkout' },
    spec: {
      selector: { matchLabels: { app: 'checkout' } },
      template: template('1', 'large'),
    },
  });
  await rollOut(1);
  await rollOut(2, '2', 'tiny');
  crashed = await eventually(async () => {
    const { items } = await api('GET', `${SHOP}/pods`);
    return items.find(({ spec }) => spec.containers[0].image === 'checkout:2')
      .metadata.name;
  });
  const terminated = {
    reason: 'OOMKilled',
    exitCode: 137,
    finishedAt: secondsAgo(20),
  };
  await api('PATCH', `${SHOP}/pods/${crashed}/status`, {
    status: {
      phase: 'Running',
      containerStatuses: [
        {
          name: 'app',
          ready: false,
          restartCount: 3,
          state: { running: {} },
          lastState: { terminated },
        },
      ],
    },
  });
}, 600_000);

afterAll(() => kubelet.close().closeAllConnections());

const source = () => sources.named('cluster', { is_restricted: false });

async function ask(query, to = Date.now()) {
  const reply = await (await source()).ask(query, { from: to - 3_600_000, to });
  const { columns, rows } = rowsOf(reply);
  return rows.map((row) =>
    Object.fromEntries(columns.map((name, at) => [name, row[at]])),
  );
}

it('gives events, rollouts, pod states and both lives of a log to SQL', async () => {
  const stack = await startStack({ env });
  try {
    const { client } = stack;
    const { id: workspace_id } = await client.workspaces.register({
      path: makeWorkspace({ 'a.py': 'pool = 1\n' }),
    });
    const { id: run_id } = await client.runs.start({
      workspace_id,
      problem: 'Why does checkout run out of memory?',
      model: 'offline',
      live: ['cluster'],
    });
    const rowsFor = async (sql) =>
      (await client.tables.query({ run_id, sql })).rows;
    expect(await rowsFor('SELECT service, level, text FROM logs')).toEqual(
      expect.arrayContaining([
        ['checkout', 'INFO', expect.stringContaining('Scaled up replica set')],
        [
          'checkout',
          'INFO',
          'Rolled out checkout, revision 2: image checkout:1 to checkout:2; env POOL changed',
        ],
        ['checkout', 'ERROR', 'Container app ended: OOMKilled, exit code 137'],
        ['checkout', 'ERROR', 'ERROR out of memory'],
        ['checkout', 'INFO', 'INFO listening'],
      ]),
    );
    expect(
      await rowsFor('SELECT pod, restarts FROM pods WHERE restarts > 0'),
    ).toEqual([[crashed, 3]]);
    expect(logRequests[0]).toMatchObject({
      sinceTime: expect.any(String),
      tailLines: '5000',
    });
    expect((await client.liveSources.check()).items).toMatchObject([
      { name: 'cluster', ok: true },
      {
        ok: false,
        detail: expect.stringMatching(/403.*cannot list resource "events"/),
      },
    ]);
  } finally {
    await stack.stop();
  }
});

it("narrows by an alert's labels, and never gives a variable's value", async () => {
  const pulledFor = async (app) => {
    const now = Date.now();
    const alert = { name: 'Crashes', labels: { app }, started_at: now };
    return JSON.stringify((await pull([await source()], { alert, now })).files);
  };
  const own = await pulledFor('checkout');
  expect(own).toContain('out of memory');
  expect(own).not.toContain('tiny');
  expect(await pulledFor('cart')).not.toContain('out of memory');
});

it('reads only its namespaces, and only what is in the window', async () => {
  await expect(ask('pods -n kube-system')).rejects.toThrow(
    'Its namespaces are shop.',
  );
  await expect(ask('delete pod checkout')).rejects.toThrow('Write: events|');
  expect(await ask('kubectl get events', Date.now() - 3_600_000)).toEqual([]);
});

it('follows the pages of a long list', async () => {
  const event = (n) => ({
    metadata: { name: `flood-${n}` },
    involvedObject: { kind: 'Pod', name: 'flood-0', namespace: 'shop' },
    lastTimestamp: secondsAgo(5),
  });
  for (let batch = 0; batch < 520; batch += 20)
    await Promise.all(
      Array.from({ length: 20 }, (_, n) =>
        api('POST', `${SHOP}/events`, event(batch + n)),
      ),
    );
  expect(await ask('events pod/flood')).toHaveLength(520);
});

it('tells a rollback from a rollout', async () => {
  await rollOut(3, '1', 'large');
  expect((await ask('rollouts checkout')).at(-1).message).toBe(
    'Rolled back checkout, revision 3: image checkout:2 to checkout:1; env POOL changed',
  );
});
