import {
  makeWorkspace,
  serveModel,
  startStack,
  type TestStack,
} from '@inquest/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { join } from 'node:path';
import { connectMcp, overHttp, overStdio } from './support/mcp-client';
import { gate, SHOP } from './support/scripted-stack';
import { makeKey, makeTenant, MODEL } from './support/tenants';

let model: Awaited<ReturnType<typeof serveModel>>;
let stack: TestStack;
let held = gate();
const prompts: string[] = [];
const clients: Client[] = [];
const root = makeWorkspace(SHOP);
let workspace_id: string;

beforeAll(async () => {
  model = await serveModel({
    async intercept(_, body) {
      prompts.push(body);
      if (body.includes('Slowly')) await held.opened;
    },
  });
  stack = await startStack({ env: { INQUEST_COMPATIBLE_URL: model.url } });
  workspace_id = (await stack.client.workspaces.register({ path: root })).id;
});

afterAll(async () => {
  await Promise.all(clients.map((client) => client.close()));
  await stack?.stop();
  await model?.stop();
});

const http = (api_key) => overHttp({ url: stack.url, api_key });
const stdio = (api_key) =>
  overStdio({ url: stack.url, api_key }, root, { INQUEST_MODEL: MODEL });

async function open(transport) {
  const mcp = await connectMcp(transport);
  clients.push(mcp.client);
  return mcp;
}

describe.each([
  ['stdio', stdio],
  ['HTTP', http],
])('MCP over %s', (name, transport) => {
  let mcp: Awaited<ReturnType<typeof open>>;
  // On stdio the model comes from the environment, and files from the caller's disk.
  const named = name === 'HTTP' ? { model: MODEL } : {};
  const files = () => (name === 'HTTP' ? { workspace_id } : {});

  beforeAll(async () => {
    mcp = await open(transport(stack.api_key));
  });

  it('lists its tools within 16,000 bytes', async () => {
    const listing = await mcp.client.listTools();
    expect(listing.tools.map((tool) => tool.name)).toEqual([
      'thinkdeep',
      'start_run',
      'get_result',
      'cancel_run',
      'search',
      'challenge',
      'verify',
      'list',
      'compare',
      'ask',
    ]);
    expect(listing.tools[0]?.inputSchema.required).toEqual([
      'step',
      'findings',
    ]);
    expect(Buffer.byteLength(JSON.stringify(listing))).toBeLessThan(16_000);
  });

  it('searches the workspace', async () => {
    const { results } = await mcp.call('search', {
      query: 'payment_step_7',
      limit: '1',
      workspace: null,
    });
    expect(results).toMatchObject([{ path: 'shop/payment.py' }]);
  });

  it('runs to a cited report, once for one idempotency key', async () => {
    const input = {
      problem: 'Why does checkout time out?',
      idempotency_key: `clé ${name} ✓`,
      ...named,
    };
    const run = await mcp.call('start_run', input);
    expect(run).toMatchObject({
      status: 'answered',
      report: expect.stringContaining('shop/'),
    });
    expect((await mcp.call('start_run', input)).id).toBe(run.id);
    expect((await stack.client.runs.report(run.id)).delivery).toBe(
      'acknowledged',
    );
  });

  it('says how to fetch what is slow, and cancels a run', async () => {
    held = gate();
    const slow = { wait_seconds: 0, ...named };
    const run = await mcp.call('start_run', {
      problem: 'Slowly: checkout?',
      ...slow,
    });
    const other = await mcp.call('start_run', {
      problem: 'Slowly: payment?',
      ...slow,
    });
    const step = await mcp.call('thinkdeep', {
      step: 'Slowly',
      findings: 'None',
      ...slow,
    });
    for (const reply of [run, step])
      expect(reply).toMatchObject({
        status: 'pending',
        next: expect.stringContaining(`get_result with {"id":"${reply.id}"`),
      });
    expect((await mcp.call('cancel_run', { id: other.id })).status).toBe(
      'cancelled',
    );

    held.open();
    for (const { id } of [run, step]) {
      expect((await mcp.call('get_result', { id })).status).toBe('answered');
      expect(
        (await mcp.call('get_result', { id, wait_seconds: 0 })).status,
      ).toBe('answered');
    }
  });

  it("takes pal-mcp-server's arguments to thinkdeep, and goes on", async () => {
    const first = await mcp.call('thinkdeep', {
      step: 'Why does checkout time out?',
      step_number: 1,
      total_steps: 2,
      next_step_required: true,
      findings: 'Retries pile up.',
      problem_context: 'Since Tuesday.',
      focus_areas: ['performance'],
      hypothesis: 'The retry loop never backs off.',
      confidence: 'low',
      files_checked: [join(root, 'shop/retry.py')],
      relevant_files: [join(root, 'shop/payment.py')],
      relevant_context: ['retry_step_1'],
      issues_found: [{ severity: 'high', description: 'No backoff.' }],
      temperature: 0.2,
      thinking_mode: 'high',
      images: [],
      use_assistant_model: false,
      use_websearch: false,
      backtrack_from_step: null,
      ...named,
      ...files(),
    });
    expect(first).toMatchObject({
      status: 'answered',
      metadata: { confidence: 'low' },
    });
    expect(
      prompts.findLast((body) => body.includes('Retries pile up')),
    ).toContain('def retry_step_39');

    const { continuation_id } = first;
    const second = await mcp.call('thinkdeep', {
      step: 'Check',
      findings: 'It fits.',
      continuation_id,
    });
    expect(second).toMatchObject({
      continuation_id,
      metadata: { step_number: 2 },
    });
  });

  it('follows up on a run', async () => {
    const run = await mcp.call('start_run', {
      problem: 'Why does checkout time out?',
      ...named,
    });
    const next = await mcp.call('ask', {
      id: run.id.slice(0, 12),
      question: 'And the retry step?',
    });
    expect(next).toMatchObject({
      status: 'answered',
      report: expect.stringContaining('shop/'),
    });
    expect((await stack.client.runs.get(next.id)).follow_up_to).toBe(run.id);
  });

  it('compares a log around an onset', async () => {
    const text = Array.from({ length: 1200 }, (_, second) => {
      const time = new Date(Date.UTC(2026, 0, 5, 12, 0, second)).toISOString();
      return `${time} ${second < 600 ? 'INFO charged' : 'ERROR pool exhausted'}\n`;
    }).join('');
    const { suspects } = await mcp.call('compare', {
      include: [{ name: 'payment.log', text }],
      onset: '2026-01-05T12:10Z',
    });
    expect(suspects[0].service).toBe('payment');
    expect(suspects[0].shifts.map((shift) => shift.text).join()).toContain(
      'pool exhausted',
    );
  });

  it('refuses to include what it cannot read', async () => {
    const input = { problem: 'Why?', include: '-', ...named };
    expect((await mcp.call('start_run', input)).error).toContain(
      name === 'HTTP' ? 'Send it as {name, text}' : 'not a pipe',
    );
  });

  it('gives a bad argument as a result, and an unknown tool as an error', async () => {
    const bad = await mcp.call('thinkdeep', {
      step: 'a',
      findings: 'b',
      confidence: 'sure',
    });
    expect(bad.error).toContain('confidence must be one of exploring');
    expect((await mcp.call('get_result', { id: 'run-x' })).error).toContain(
      'The list tool shows what there is',
    );
    await expect(mcp.call('plan', {})).rejects.toThrow('There is no tool plan');
  });
});

describe('the MCP route', () => {
  it("keeps each tool to the key's rights", async () => {
    const theirs = await makeTenant(stack, 'quince');
    const key = await makeKey(stack, {
      id: 'reader',
      scope: 'read',
      workspace_ids: [workspace_id],
    });
    const { call } = await open(http(key.api_key));
    expect((await call('search', { query: 'checkout' })).workspace_id).toBe(
      workspace_id,
    );
    expect((await call('start_run', { problem: 'Why?' })).error).toContain(
      'write scope',
    );
    for (const reply of [
      await call('search', { query: 'checkout', workspace: theirs.path }),
      await call('search', {
        query: 'checkout',
        workspace: theirs.workspace_id,
      }),
      await call('get_result', { id: theirs.run_id }),
      await call('get_result', { id: theirs.investigation_id }),
    ])
      expect(reply.error).toContain('that this key may use');
  });

  it.each([
    ['POST', {}, 200],
    ['GET', {}, 405],
    ['POST', { origin: 'https://elsewhere.example' }, 403],
    ['POST', { origin: 'null' }, 403],
    ['POST', { 'mcp-protocol-version': '1999-01-01' }, 400],
  ])('answers %s with %j as %d', async (method, headers, status) => {
    const response = await fetch(`${stack.url}/v1/mcp`, {
      method,
      headers: {
        authorization: `Bearer ${stack.api_key}`,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
        ...headers,
      },
      body:
        method === 'POST'
          ? '{"jsonrpc":"2.0","id":1,"method":"ping"}'
          : undefined,
    });
    expect(response.status).toBe(status);
  });
});

describe("a client's habits", () => {
  const REQUIRED = {
    search: { query: 'timeout' },
    start_run: { problem: 'Why does checkout time out?' },
    thinkdeep: { step: 'Why?', findings: 'None.' },
  };
  let session;
  beforeAll(async () => void (session = await open(stdio(stack.api_key))));

  it.each(Object.keys(REQUIRED))(
    '%s ignores an added argument, and says so',
    async (name) =>
      expect(
        await session.call(name, {
          ...REQUIRED[name],
          task_progress: '- [ ] find the delay',
        }),
      ).toMatchObject({ ignored_arguments: ['task_progress'] }),
  );

  it.each(Object.keys(REQUIRED))(
    '%s takes an empty optional argument for one left out',
    async (name) => {
      const { tools } = await session.client.listTools();
      const { properties } = tools.find(
        (tool) => tool.name === name,
      ).inputSchema;
      for (const empty of [{}, { string: '', array: [] }]) {
        const blanks = Object.entries(properties).map(([field, { type }]) => [
          field,
          empty[type] ?? null,
        ]);
        const result = await session.call(name, {
          ...Object.fromEntries(blanks),
          ...REQUIRED[name],
        });
        expect(result.error).toBeUndefined();
        expect(result.ignored_arguments).toBeUndefined();
      }
    },
  );

  it('still refuses an empty required argument', async () =>
    expect(await session.call('search', { query: '' })).toEqual({
      error: 'query must not be empty.',
    }));
});
