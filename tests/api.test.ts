import { beforeAll, describe, expect, it } from '@jest/globals';
import { makeWorkspace } from '@inquest/testing';
import { rmSync } from 'node:fs';
import { gate, scriptedStack, SHOP } from './support/scripted-stack';

const given = scriptedStack();
let workspace_id;

beforeAll(async () => {
  workspace_id = (
    await given.client.workspaces.register({ path: makeWorkspace(SHOP) })
  ).id;
});

const send = (path, { body, headers, method = body ? 'POST' : 'GET' } = {}) =>
  fetch(given.stack.url + path, {
    method,
    headers: { Authorization: `Bearer ${given.stack.api_key}`, ...headers },
    body: typeof body === 'object' ? JSON.stringify(body) : body,
  });
const json = async (path, options) => (await send(path, options)).json();
const runBody = (fields) => ({
  workspace_id,
  problem: 'Why does checkout time out?',
  model: 'offline',
  ...fields,
});
const runCount = async () => (await json('/v1/runs?limit=500')).items.length;

describe('bad input', () => {
  it.each([
    [{ problem: ' \n' }, 422, 'problem', /must not be empty/],
    [{ problem: undefined }, 422, 'problem', /is required/],
    [{ problem: 'é'.repeat(140_000) }, 422, 'problem', /256 KiB/],
    [{ problem: 'x'.repeat(3_000_000) }, 413, undefined, /2 MiB/],
    [{ workspace_id: 'nowhere' }, 422, 'workspace_id', /no workspace nowhere/],
    [{ model: 'llama3:8b' }, 422, 'model', /ollama:llama3:8b/],
    [{ models: { critic: 'nonsense' } }, 422, 'models.critic', /nonsense/],
    [{ model: undefined }, 422, 'model', /model/],
    [{ limits: { max_agents: 9 } }, 422, 'limits.max_agents', /from 1 to 8/],
    [{ limits: { max_token: 9 } }, 422, 'limits.max_token', /max_tokens/],
    [{ thinking_mode: 'hard' }, 422, 'thinking_mode', /minimal, low/],
    [{ session_id: 'a\u0000b' }, 422, 'session_id', /control characters/],
    [
      { limits: JSON.parse('['.repeat(40) + ']'.repeat(40)) },
      422,
      undefined,
      /32 levels/,
    ],
  ])(
    'is refused by name, and starts no run (%#)',
    async (fields, status, field, detail) => {
      const before = await runCount();
      const response = await send('/v1/runs', { body: runBody(fields) });
      expect(response.headers.get('Content-Type')).toMatch(
        /^application\/problem\+json/,
      );
      const problem = await response.json();
      expect([response.status, problem.field, problem.detail]).toEqual([
        status,
        field,
        expect.stringMatching(detail),
      ]);
      expect(await runCount()).toBe(before);
    },
  );

  it.each([
    ['/v1/workspaces', { path: '/usr' }, 'path_not_allowed'],
    ['/v1/runs', '{"problem": ', 'malformed_request'],
    ['/v1/runs/run-none', undefined, 'not_found'],
    ['/v1/runs/run-none/cancel', {}, 'not_found'],
    ['/v1/runs/%00', undefined, 'invalid_input'],
    ['/v1/runs/%E0', undefined, 'malformed_request'],
    ['/v1/runs?cursor=nonsense', undefined, 'invalid_input'],
    ['/v1/reports/report-none/ack', {}, 'not_found'],
    ['/v1/nothing', undefined, 'not_found'],
  ])('to %s is %s', async (path, body, code) =>
    expect((await json(path, { body })).code).toBe(code),
  );

  it('refuses a workspace whose folder has gone', async () => {
    const path = makeWorkspace(SHOP);
    const { id } = await given.client.workspaces.register({ path });
    rmSync(path, { recursive: true });
    expect(
      await json('/v1/runs', { body: runBody({ workspace_id: id }) }),
    ).toMatchObject({ code: 'workspace_missing', field: 'workspace_id' });
  });

  it('keeps NUL bytes and lone surrogates in a problem, and shows them harmlessly', async () => {
    const problem = `checkout \u0000 \ud800 \u001b[31m <script> ${'long '.repeat(40_000)}end`;
    const run = await given.client.runs.wait(
      (await json('/v1/runs', { body: runBody({ problem }) })).id,
    );
    expect(run.problem).toBe(problem.replace('\x1b[31m', ''));
    expect(run.report.display_text).toMatch(
      /^# checkout \ufffd \ufffd +\\<script\\>/,
    );
  });
});

describe('the API', () => {
  it.each([undefined, 'Bearer wrong'])(
    'admits nobody with the authorization %s',
    async (Authorization) => {
      const response = await fetch(`${given.stack.url}/v1/runs`, {
        headers: Authorization && { Authorization },
      });
      expect(response.status).toBe(401);
    },
  );

  it('starts one run for a key however often it comes, and refuses another body', async () => {
    const request = { body: runBody(), headers: { 'Idempotency-Key': 'once' } };
    const before = await runCount();
    const responses = await Promise.all(
      [1, 2, 3].map(() => send('/v1/runs', request)),
    );
    expect(
      new Set(
        responses.map(
          (response) =>
            `${response.status} ${response.headers.get('Location')}`,
        ),
      ).size,
    ).toBe(1);
    expect([responses[0].status, await runCount()]).toEqual([202, before + 1]);
    expect(
      (
        await json('/v1/runs', {
          ...request,
          body: runBody({ problem: 'Other?' }),
        })
      ).code,
    ).toBe('idempotency_mismatch');
  });

  it('allows a session one unfinished run, and lists its reports', async () => {
    const { id } = await given.start({
      session_id: 'a thread/1.2',
      intercept: () => gate().opened,
    });
    const body = runBody({
      session_id: 'a thread/1.2',
      workspace_id: (await given.client.runs.get(id)).workspace_id,
    });
    expect((await json('/v1/runs', { body })).code).toBe('session_busy');
    expect((await json(`/v1/runs/${id}/report`)).code).toBe('report_not_ready');
    await given.client.runs.cancel(id);
    const second = await given.client.runs.wait(
      (await json('/v1/runs', { body })).id,
    );
    expect(
      (await given.client.sessions.reports('a thread/1.2')).items.map(
        (report) => report.run_id,
      ),
    ).toEqual([second.id, id]);
  });

  it('keeps a report pending until it is acknowledged, and serves it as Markdown', async () => {
    const { id, report } = await given.finish();
    expect(
      await (
        await send(`/v1/runs/${id}/report`, {
          headers: { Accept: 'text/markdown' },
        })
      ).text(),
    ).toBe(report.display_text);
    expect((await given.client.runs.report(id)).delivery).toBe('pending');
    await given.client.reports.ack(report.id);
    expect((await given.client.runs.get(id)).report.delivery).toBe(
      'acknowledged',
    );
  });

  it('streams events live from a Last-Event-ID, the same as it pages them', async () => {
    const reply = gate();
    const { id } = await given.start({ intercept: () => reply.opened });
    const response = await send(`/v1/runs/${id}/events`, {
      headers: { Accept: 'text/event-stream', 'Last-Event-ID': '1' },
    });
    reply.open();
    const live = [
      ...(await response.text()).matchAll(/^id: (\d+)\nevent: (\w+)$/gm),
    ].map(([, version, type]) => [Number(version), type]);
    const first = await given.client.runs.events(id, { limit: 5 });
    const rest = await given.client.runs.events(id, {
      cursor: first.next_cursor,
    });
    expect(live).toEqual(
      [...first.items, ...rest.items]
        .slice(1)
        .map(({ version, type }) => [version, type]),
    );
    expect(live.at(-1)[1]).toBe('RunFinished');
  });

  it('pages a list without a gap or a repeat', async () => {
    const paged = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await json(`/v1/runs?limit=2&cursor=${cursor}`);
      paged.push(...page.items.map(({ id }) => id));
      cursor = page.next_cursor;
    }
    expect(paged.length).toBeGreaterThan(2);
    expect(paged).toEqual((await json('/v1/runs')).items.map(({ id }) => id));
  });

  it("joins a caller's trace", async () => {
    const trace_id = '4bf92f3577b34da6a3ce929d0e0e4736';
    const headers = { traceparent: `00-${trace_id}-00f067aa0ba902b7-01` };
    expect(
      (await json('/v1/runs', { body: runBody(), headers })).trace_id,
    ).toBe(trace_id);
  });

  it('describes its routes and their sets of values', async () => {
    const { paths, components } = await (
      await fetch(`${given.stack.url}/openapi.json`)
    ).json();
    expect(
      paths['/v1/runs'].post.requestBody.content['application/json'].schema
        .properties,
    ).toHaveProperty('problem');
    expect(
      paths['/v1/runs/{id}'].get.parameters.map(({ name }) => name).sort(),
    ).toEqual(['at', 'id', 'wait']);
    expect(components.schemas.Run.properties.phase.enum).toContain('answered');
    expect((await fetch(`${given.stack.url}/docs`)).status).toBe(200);
  });

  it("tells an investigation's steps from those of a plan", async () => {
    const { schemas } = (await json('/openapi.json')).components;
    const stepOf = ({ properties }) =>
      schemas[properties.steps.items.$ref.split('/').at(-1)].properties;
    expect(stepOf(schemas.Investigation)).toHaveProperty('findings');
    expect(stepOf(schemas.Report)).toHaveProperty('done_when');
  });
});
