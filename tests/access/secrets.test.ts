import { InquestClient } from '@inquest/client';
import {
  eventually,
  makeWorkspace,
  runCli,
  serveModel,
  startStack,
  type TestStack,
} from '@inquest/testing';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import pg from 'pg';
import { makeKey, MODEL, send } from '../support/tenants';

// In no issuer's format, so that only knowing a secret can keep it hidden.
const random = () => randomBytes(20).toString('hex');
const SECRETS = {
  OPENAI_API_KEY: random(),
  ANTHROPIC_API_KEY: random(),
  GEMINI_API_KEY: random(),
  INQUEST_COMPATIBLE_KEY: random(),
  INQUEST_API_KEY: random(),
  INQUEST_WEBHOOK_SECRET: `whsec_${randomBytes(33).toString('base64')}`,
};
const ECHOING_MODELS = [
  'openai:gpt-5',
  'anthropic:claude-sonnet-4-5',
  'google:gemini-2.5-pro',
];

let model: Awaited<ReturnType<typeof serveModel>>;
let outside: Server;
let outside_url: string;
let stack: TestStack;
let spans = '';
let echoed = '';
let posted = '';

/** Plays the trace collector, and providers and a webhook receiver whose errors repeat each request's headers. */
async function serveOutside() {
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (request.url === '/v1/traces') {
      spans += body;
      return void response.end('{}');
    }
    if (request.url?.startsWith('/hook')) posted += body;
    const message = `Refused: ${request.url} ${JSON.stringify(request.headers)}`;
    echoed += message;
    response
      .writeHead(body.includes('as a bad key') ? 401 : 400, {
        'content-type': 'application/json',
      })
      .end(JSON.stringify({ error: { message } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

beforeAll(async () => {
  model = await serveModel({
    intercept(_, body) {
      const message = `Incorrect key ${SECRETS.INQUEST_COMPATIBLE_KEY}`;
      return body.includes('Fail ')
        ? { status: 401, body: { error: { message } } }
        : undefined;
    },
  });
  outside = await serveOutside();
  outside_url = `http://127.0.0.1:${(outside.address() as AddressInfo).port}`;
  stack = await startStack({
    env: {
      ...SECRETS,
      INQUEST_COMPATIBLE_URL: model.url,
      INQUEST_OPENAI_URL: outside_url,
      INQUEST_ANTHROPIC_URL: outside_url,
      INQUEST_GOOGLE_URL: outside_url,
      INQUEST_WEBHOOK_ALLOW: outside_url,
      INQUEST_DELIVERY_RETRY_SECONDS: '0.1',
      INQUEST_LOG_LEVEL: 'debug',
      OTEL_EXPORTER_OTLP_ENDPOINT: outside_url,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      OTEL_BSP_SCHEDULE_DELAY: '50',
    },
  });
});

afterAll(async () => {
  await stack?.stop();
  await model?.stop();
  outside?.close().closeAllConnections();
});

async function everyTable() {
  const database = new pg.Client(stack.database_url);
  await database.connect();
  const { rows } = await database.query(
    `SELECT query_to_xml(format('TABLE %I', tablename), true, false, '') FROM pg_tables WHERE schemaname = 'public'`,
  );
  await database.end();
  return JSON.stringify(rows);
}

async function everyRead(ids: string[]) {
  const { paths } = JSON.parse(
    (await send(stack, undefined, 'GET', '/openapi.json')).text,
  );
  const urls = Object.keys(paths)
    .filter((path) => paths[path].get)
    .flatMap((path) =>
      ids.map((id) =>
        path
          .replace('{id}', id)
          .replace('{job_id}', 'J1')
          .replace(/\{\w+\}/, '1'),
      ),
    );
  let replies = '';
  for (const url of new Set(['/metrics', ...urls]))
    replies += (await send(stack, stack.api_key, 'GET', url)).text;
  return replies;
}

it('lets no model key, API key or signing secret into a log, trace, table, reply or error', async () => {
  const path = makeWorkspace({
    'checkout.py': 'def checkout():\n    timeout = 3\n',
  });
  const { id: workspace_id } = await stack.client.workspaces.register({ path });
  const { api_key, client } = await makeKey(stack, { id: 'ci' });
  const { code } = await client.access.createCode();
  const { token } = await new InquestClient({
    url: stack.url,
    api_key: code,
  }).access.exchangeCode();
  const secrets = [...Object.values(SECRETS), api_key, code, token];
  const ids = [workspace_id];
  let errors = '';

  const asks = [
    { model: MODEL, problem: 'Why does checkout time out?' },
    { model: MODEL, problem: 'Fail as a bad key' },
    ...ECHOING_MODELS.flatMap((model) => [
      { model, problem: 'Fail as a bad key' },
      { model, problem: 'Fail as a bad request' },
    ]),
  ];
  await Promise.all(
    asks.map(async ({ model, problem }) => {
      const deliver_to = [
        { type: 'webhook' as const, url: `${outside_url}/hook` },
      ];
      const { id } = await client.runs.start({
        workspace_id,
        model,
        problem,
        capture: true,
        deliver_to,
      });
      await client.runs.wait(id);
      await eventually(async () =>
        expect((await client.deliveries.list(id)).items).toMatchObject([
          { status: 'failed' },
        ]),
      );
      const step = await send(stack, token, 'POST', '/v1/investigations', {
        model,
        step: problem,
        findings: 'None',
      });
      errors += step.text;
      ids.push(id, JSON.parse(step.text).session_id);
    }),
  );

  // A key in the wrong place, as people put it there.
  const env = { INQUEST_URL: stack.url, INQUEST_API_KEY: stack.api_key };
  errors += (await runCli(['keys', 'revoke', api_key], { env })).stderr;
  for (const secret of secrets) {
    errors += (await send(stack, `${secret}x`, 'GET', '/v1/runs')).text;
    errors += (
      await send(stack, undefined, 'GET', `/v1/runs?api_key=${secret}`)
    ).text;
    errors += (
      await send(stack, token, 'POST', '/v1/runs', { api_key: secret })
    ).text;
  }

  const replies = await everyRead(ids);
  await eventually(() => expect(spans).toContain('/v1/keys'));
  const places = {
    errors,
    replies,
    posted,
    spans,
    logs: stack.logs(),
    tables: await everyTable(),
  };

  // The providers did repeat their keys, and their words did get as far as these places.
  for (const key of [
    SECRETS.OPENAI_API_KEY,
    SECRETS.ANTHROPIC_API_KEY,
    SECRETS.GEMINI_API_KEY,
  ])
    expect(echoed).toContain(key);
  for (const place of [errors, replies, places.tables])
    expect(place).toContain('Refused: /');

  const leaks = Object.entries(places).flatMap(([name, content]) =>
    secrets
      .filter((secret) =>
        content.toLowerCase().includes(secret.slice(-16).toLowerCase()),
      )
      .map((secret) => `${name} hold secret ${secrets.indexOf(secret)}`),
  );
  expect(leaks).toEqual([]);
}, 120_000);
