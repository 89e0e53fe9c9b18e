import { InquestClient } from '@inquest/client';
import { SERVICES } from '@inquest/contracts';
import { freePort, newSecret } from '@inquest/local-stack';
import {
  CHECKOUT,
  cleanEnvironment,
  createDatabase,
  eventually,
  makeFolder,
  makeWorkspace,
  startNats,
} from '@inquest/testing';
import { afterAll, expect, it } from '@jest/globals';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, parseAllDocuments } from 'yaml';
import { serveCollector } from './support/collector';
import { output } from './support/programs';
import { SHOP } from './support/scripted-stack';

it('composes the six services and their servers, with ports on loopback only', () => {
  const { services } = parse(
    output('docker-compose', '--env-file', '/dev/null', 'config'),
  );
  expect(Object.keys(services).sort()).toEqual(
    [...SERVICES, 'postgres', 'nats', 'jaeger', 'prometheus'].sort(),
  );
  for (const name of SERVICES)
    expect(services[name].command).toEqual(['serve', name]);
  const published = Object.entries(services).flatMap(([name, { ports = [] }]) =>
    ports.map(({ host_ip }) => `${name} ${host_ip}`),
  );
  expect(published).toEqual([
    'gateway 127.0.0.1',
    'jaeger 127.0.0.1',
    'prometheus 127.0.0.1',
  ]);
  expect(services.gateway.environment.INQUEST_API_KEY).toBeNull();
  for (const name of ['gateway', 'session', 'planner']) {
    const { environment, volumes } = services[name];
    expect(volumes).toContainEqual(
      expect.objectContaining({
        source: services.postgres.volumes[0].source,
        target: environment.INQUEST_DATABASE_DISK,
        read_only: true,
      }),
    );
  }
});

it('kustomizes each service with probes, resources, a drain period and a disruption budget', () => {
  const objects = parseAllDocuments(
    output('kubectl', 'kustomize', 'deploy/kubernetes'),
  ).map((each) => each.toJS());
  const objectOf = (kind, service) =>
    objects.find(
      (each) =>
        each.kind === kind && each.metadata.name === `inquest-${service}`,
    );
  const specOf = (kind, service) => objectOf(kind, service).spec;
  for (const service of SERVICES) {
    const { metadata } = objectOf('Deployment', service);
    const { template, selector, strategy } = specOf('Deployment', service);
    // An upgrade deletes the Deployments by this label.
    expect(metadata.labels['app.kubernetes.io/name']).toBe('inquest');
    expect(strategy).toEqual({ type: 'Recreate' });
    expect(selector.matchLabels).toEqual(template.metadata.labels);
    expect(specOf('PodDisruptionBudget', service).selector).toEqual(selector);
    expect(
      template.spec.containers[0].volumeMounts.some(
        ({ mountPath }) => mountPath === '/etc/inquest',
      ),
    ).toBe(['executor', 'gateway'].includes(service));
    expect(template.spec).toMatchObject({
      securityContext: { runAsNonRoot: true },
      terminationGracePeriodSeconds: service === 'executor' ? 330 : 45,
      containers: [
        {
          image: 'inquest',
          args: ['serve', service],
          livenessProbe: { httpGet: { path: '/healthz' } },
          readinessProbe: { httpGet: { path: '/readyz?exclude=disk' } },
          resources: {
            requests: { cpu: expect.any(String) },
            limits: { memory: expect.any(String) },
          },
        },
      ],
    });
  }
  expect(specOf('Service', 'gateway').selector).toEqual(
    specOf('Deployment', 'gateway').selector.matchLabels,
  );
  expect(
    specOf('HorizontalPodAutoscaler', 'executor').scaleTargetRef.name,
  ).toBe('inquest-executor');
  expect(specOf('Deployment', 'executor').replicas).toBeUndefined();
});

/** Follows the Dockerfile's COPY and npm steps, with a folder for each stage's /app. */
function buildImage() {
  const stages = [];
  let entrypoint;
  for (const line of readFileSync(
    join(CHECKOUT, 'deploy/Dockerfile'),
    'utf8',
  ).split('\n')) {
    const [instruction, ...words] = line.split(' ');
    const cwd = stages.at(-1);
    if (instruction === 'FROM') stages.push(makeFolder('image'));
    if (instruction === 'ENTRYPOINT') entrypoint = JSON.parse(words.join(' '));
    if (instruction === 'RUN' && words[0] === 'npm')
      execFileSync('npm', words.slice(1), { cwd, stdio: 'pipe' });
    if (instruction !== 'COPY') continue;
    const sources =
      words[0] === '--from=build'
        ? words.slice(1, -1).map((path) => path.replace('/app', stages[0]))
        : words.slice(0, -1).map((path) => join(CHECKOUT, path));
    execFileSync('cp', ['-R', ...sources, words.at(-1)], { cwd });
  }
  return entrypoint.at(-1).replace('/app', stages.at(-1));
}

const children = [];
afterAll(() => children.forEach((child) => child.kill('SIGKILL')));

it("runs a traced plan on six processes from the image's files alone, and drains them", async () => {
  const script = buildImage();
  const [nats, collector] = [await startNats(), await serveCollector()];
  const [path, api_key, port] = [
    makeWorkspace(SHOP),
    newSecret(),
    await freePort(),
  ];
  const shared = {
    NODE_ENV: 'production',
    INQUEST_DATABASE_URL: await createDatabase(),
    INQUEST_NATS_URL: nats.url,
    INQUEST_PORT: '0',
    ...collector.env,
  };
  const own = {
    gateway: { INQUEST_API_KEY: api_key, INQUEST_PORT: `${port}` },
    executor: { INQUEST_WORKSPACE_ROOTS: path },
  };
  try {
    let log = '';
    for (const service of SERVICES) {
      const env = cleanEnvironment({ ...shared, ...own[service] });
      children.push(
        spawn(process.execPath, [script, 'serve', service], { env }),
      );
      children.at(-1).stderr.on('data', (text) => (log += text));
    }
    await eventually(() => expect(log).toMatch(/(?:"Started".*){6}/s), 120_000);
    const client = new InquestClient({
      url: `http://127.0.0.1:${port}`,
      api_key,
    });
    const { id: workspace_id } = await client.workspaces.register({ path });
    const { id } = await client.runs.start({
      workspace_id,
      problem: 'Why does checkout time out?',
      model: 'offline',
    });
    const run = await client.runs.wait(id);
    expect(run.report.claims.length).toBeGreaterThan(0);

    const exits = children.map((child) => once(child, 'exit'));
    for (const child of children) child.kill('SIGTERM');
    expect(await Promise.all(exits)).toEqual(SERVICES.map(() => [0, null]));
    expect(collector.trace(run.trace_id).map(({ name }) => name)).toContain(
      'run',
    );
  } finally {
    collector.stop();
    await nats.stop();
  }
});
