import { SERVICES } from '@inquest/contracts';
import {
  builtProgram,
  eventually,
  makeWorkspace,
  play,
  runCli,
} from '@inquest/testing';
import { describe, expect, it } from '@jest/globals';
import { join } from 'node:path';
import pg from 'pg';
import { scriptedStack } from './support/scripted-stack';

const files = makeWorkspace({
  'connections.yaml': `connections:
    compatible:
      models:
        tree: { prices: { input_per_million: 3, output_per_million: 15 } }`,
  // Any process that loads the SDK ends there.
  'no-sdk.cjs': `const { _load } = require('node:module');
    require('node:module')._load = (name, ...rest) =>
      /@opentelemetry.(sdk|core|resources|exporter)/.test(name) ? process.exit(9) : _load(name, ...rest);`,
});
const WITHOUT_SDK = { NODE_OPTIONS: `--require ${join(files, 'no-sdk.cjs')}` };

const world = scriptedStack(() => ({
  env: {
    ...WITHOUT_SDK,
    INQUEST_CONNECTIONS: join(files, 'connections.yaml'),
    INQUEST_TRACE_URL: 'http://localhost:16686/trace/{trace_id}',
  },
}));

const cli = (...args) =>
  runCli(args, {
    env: { INQUEST_URL: world.stack.url, INQUEST_API_KEY: world.stack.api_key },
  });

async function metricsOf(service) {
  const { ports } = world.stack.process(service).announcement;
  return (await fetch(`http://127.0.0.1:${ports[service]}/metrics`)).text();
}

const sum = (items, field) => items.reduce((all, item) => all + item[field], 0);

describe('one process with no exporter', () => {
  let run;

  it('breaks a run down by role and by node', async () => {
    ({ run } = await world.finish({ model: 'compatible:tree' }));
    const { total, by_role, by_node, ...trace } = await world.client.runs.usage(
      run.id,
    );
    expect(run.trace_id).toMatch(/^[\da-f]{32}$/);
    expect(trace).toEqual({
      memory: null,
      trace_id: run.trace_id,
      trace_url: `http://localhost:16686/trace/${run.trace_id}`,
    });
    const { jobs, requests, active_seconds, tokens } = run.budget;
    expect(total).toMatchObject({
      jobs,
      requests,
      active_seconds,
      tokens: tokens.spent,
      unpriced_tokens: 0,
    });
    expect(total.estimated_cost).toBeCloseTo(
      (total.input_tokens * 3 + total.output_tokens * 15) / 1e6,
      6,
    );
    expect(by_role.map(({ role }) => role)).toEqual([
      'planner',
      'solver',
      'critic',
      'synthesizer',
    ]);
    expect(by_node.map(({ node_id }) => node_id)).toEqual([
      'N1',
      'N2',
      'N3',
      'N4',
    ]);
    for (const parts of [by_role, by_node])
      expect(sum(parts, 'tokens')).toBe(tokens.spent);
  });

  it('serves each service its own metrics, with no id in them', async () => {
    for (const service of SERVICES) {
      const text = await metricsOf(service);
      expect(new Set(text.match(/service="\w+"/g))).toEqual(
        new Set([`service="${service}"`]),
      );
      expect(text).toContain(`inquest_dead_letters{service="${service}"} 0`);
      expect(text).not.toMatch(/[\da-f]{8}-[\da-f]{4}/);
    }
    expect(await metricsOf('planner')).toMatch(
      /^inquest_run_duration_seconds_count{.*"answered".*} 1$/m,
    );
    const counted = (await metricsOf('executor')).matchAll(
      /^inquest_tokens_total{.*} (\d+)$/gm,
    );
    expect(
      [...counted].reduce((all, [, tokens]) => all + Number(tokens), 0),
    ).toBe(run.budget.tokens.spent);
  });

  it('shows the trace, its link and the usage, with cost as an estimate', async () => {
    const { stdout } = await cli('show', run.id);
    expect(stdout).toMatch(
      new RegExp(
        `Trace +${run.trace_id}\n +http://localhost:16686/trace/${run.trace_id}\n`,
      ),
    );
    expect(stdout).toMatch(/^solver +3 +[\d.]+ s +[\d,]+ +0\.\d{4}$/m);
    expect(stdout).toMatch(/^N4 +3 /m);
    expect(stdout).toContain('Cost is an estimate');
    expect((await cli('show', run.id, '--at', '2')).stdout).not.toContain(
      'Usage',
    );
  });

  it('shows no cost without prices, and says what a partial one leaves out', async () => {
    const unpriced = await world.finish();
    expect((await cli('show', unpriced.id)).stdout).toMatch(
      /^Role +Jobs +Time +Tokens$/m,
    );
    const mixed = await world.finish({ models: { critic: 'compatible:tree' } });
    const { stdout } = await cli('show', mixed.id);
    expect(stdout).toMatch(/^solver .* –$/m);
    expect(stdout).toMatch(/It leaves\s+out\s+[\d,]+\s+tokens/);
  });

  it('shows the notes taken after the report, so that nothing charged is missing', async () => {
    const { id } = await world.finish({
      memory: true,
      model: 'compatible:tree',
    });
    await eventually(async () => {
      const { total, memory } = await world.client.runs.usage(id);
      const { reservations } = await world.client.runs.budget(id);
      expect(memory?.output_tokens).toBeGreaterThan(0);
      expect(total.tokens + memory.tokens).toBe(
        sum(reservations, 'charged_tokens'),
      );
    });
    expect((await cli('show', id)).stdout).toMatch(/^\+ memory +1 /m);
  });

  it('logs a fault with its service, trace and run, and counts it by model', async () => {
    const faults = [{ status: 500 }];
    const { run } = await world.finish({
      intercept: (prompt) =>
        faults.shift() ?? { ...play(prompt), without_usage: true },
    });
    const ids = { trace_id: run.trace_id, run_id: run.id };
    await eventually(() => {
      const lines = world.stack
        .logs()
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      expect(lines.filter(({ run_id }) => run_id === run.id)).toMatchObject([
        { ...ids, service: 'planner', msg: 'A run started' },
        { ...ids, service: 'executor', cause: 'server_error' },
        { ...ids, service: 'planner', outcome: 'answered' },
      ]);
    });
    const text = await metricsOf('executor');
    expect(text).toMatch(
      /_count{.*model="compatible:leaf",outcome="server_error".*} 1$/m,
    );
    expect(text).toMatch(/^inquest_tokens_total{.*type="estimated".*} [1-9]/m);
  });

  it('names source lines in the stack of a logged error', async () => {
    const { url, api_key, database_url } = world.stack;
    const database = new pg.Client(database_url);
    await database.connect();
    await database.query('ALTER TABLE listings RENAME TO hidden');
    try {
      const headers = { authorization: `Bearer ${api_key}` };
      expect((await fetch(`${url}/v1/runs`, { headers })).ok).toBe(false);
    } finally {
      await database.query('ALTER TABLE hidden RENAME TO listings');
      await database.end();
    }
    await eventually(() =>
      expect(world.stack.logs()).toMatch(
        /"stack":.*\(libs\/event-store\/src\/[\w/-]+\.ts:\d+:\d+\)/,
      ),
    );
  });
});

describe('starting a service', () => {
  const start = (env) =>
    runCli(['gateway'], {
      script: builtProgram('host'),
      env: {
        INQUEST_DATABASE_URL: world.stack.database_url,
        INQUEST_NATS_URL: world.stack.nats_url,
        INQUEST_API_KEY: world.stack.api_key,
        INQUEST_PORT: '0',
        ...env,
      },
    });

  it('loads the SDK once an exporter is set', async () => {
    const { code } = await start({
      ...WITHOUT_SDK,
      OTEL_TRACES_EXPORTER: 'console',
    });
    expect(code).toBe(9);
  });

  it.each([
    ['OTEL_EXPORTER_OTLP_ENDPOINT', 'collector'],
    ['INQUEST_TRACE_URL', 'http://localhost:16686'],
  ])('stops at a bad %s, and names it', async (name, value) => {
    const { code, stderr } = await start({ [name]: value });
    expect(code).toBe(1);
    expect(stderr).toContain(`${name} must be`);
  });
});
