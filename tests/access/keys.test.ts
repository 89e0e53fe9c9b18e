import { InquestClient } from '@inquest/client';
import {
  eventually,
  makeWorkspace,
  runCli,
  serveModel,
  startStack,
  type TestStack,
} from '@inquest/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { makeKey, MODEL, send } from '../support/tenants';

const MAX_RUNS = 3;
const PER_MINUTE = 200;
const STEP = { step: 'Why is it slow?', findings: 'It waits.', model: MODEL };

let model: Awaited<ReturnType<typeof serveModel>>;
let stack: TestStack;
let path: string;
let workspace_id: string;
let database: pg.Client;

beforeAll(async () => {
  model = await serveModel({
    intercept: (_, body) =>
      body.includes('never answered') ? new Promise(() => {}) : undefined,
  });
  stack = await startStack({
    replicas: 2,
    env: {
      INQUEST_COMPATIBLE_URL: model.url,
      INQUEST_MAX_UNFINISHED_RUNS: `${MAX_RUNS}`,
      INQUEST_MAX_REQUESTS_PER_MINUTE: `${PER_MINUTE}`,
    },
  });
  path = makeWorkspace({
    'checkout.py': 'def checkout(cart):\n    pay(cart)\n',
  });
  workspace_id = (await stack.client.workspaces.register({ path })).id;
  database = new pg.Client(stack.database_url);
  await database.connect();
});

afterAll(async () => {
  await database?.end();
  await stack?.stop();
  await model?.stop();
});

const gateway = (replica: number) => stack.process('gateway', replica % 2);
const run = (problem = 'Why is checkout slow?') => ({
  memory: false,
  workspace_id,
  problem,
  model: MODEL,
});
const statusOfMe = async (key: string, replica = 0) =>
  (await send(gateway(replica), key, 'GET', '/v1/me')).status;
const refusal = (code: string) => ({ problem: { code } });

describe('keys', () => {
  it('are created, used, listed and revoked from the terminal', async () => {
    const inquest = (key: string, line: string) =>
      runCli(line.split(' '), {
        cwd: path,
        env: { INQUEST_URL: stack.url, INQUEST_API_KEY: key },
      });
    const created = await inquest(
      stack.api_key,
      'keys create CI --scope read -w . --daily-tokens 2m',
    );
    expect(created.stdout).toMatch(/^inq_[\w-]{43}\n$/);
    const key = created.stdout.trim();
    expect((await inquest(key, 'search checkout')).stdout).toContain(
      'checkout.py',
    );
    expect((await inquest(stack.api_key, 'keys')).stdout).toMatch(
      /ci +read +0 of 2,000,000 +just now +workspace-/,
    );
    await inquest(stack.api_key, 'keys revoke ci');
    expect(await inquest(key, 'list')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('revoked'),
    });
  });

  it('come back the same when the request is repeated, though none is stored', async () => {
    const create = (id: string) =>
      stack.client.keys.create({ id }, { idempotency_key: 'once' });
    const first = await create('twice');
    expect(await create('twice')).toEqual(first);
    await expect(create('other')).rejects.toMatchObject(
      refusal('idempotency_mismatch'),
    );
    const { rows } = await database.query('TABLE api_keys');
    expect(JSON.stringify(rows)).toContain('twice');
    expect(JSON.stringify(rows)).not.toContain(first.api_key.slice(4));
  });

  it.each([
    [{ id: 'admin' }, 'name_taken'],
    [{ id: 'two words' }, 'invalid_input'],
    [{ id: 'a', workspace_ids: [] }, 'invalid_input'],
    [{ id: 'a', workspace_ids: ['nowhere'] }, 'workspace_missing'],
    [
      { id: 'a', scope: 'admin' as const, workspace_ids: ['w'] },
      'invalid_input',
    ],
  ])('are refused for %j', async (body, code) => {
    await expect(stack.client.keys.create(body)).rejects.toMatchObject(
      refusal(code),
    );
  });

  it('stop working on every gateway once revoked, open feeds too', async () => {
    const { api_key, client } = await makeKey(stack, { id: 'leaver' });
    const { id } = await client.runs.start(run('This is never answered'));
    const feed = await fetch(`${gateway(1).url}/v1/runs/${id}/events`, {
      headers: {
        authorization: `Bearer ${api_key}`,
        accept: 'text/event-stream',
      },
    });
    expect(await stack.client.keys.revoke('leaver')).toMatchObject({
      revoked_by: 'key:admin',
    });
    expect(await statusOfMe(api_key)).toBe(401);
    await expect(feed.text()).rejects.toThrow('terminated');
    expect(await statusOfMe(api_key, 1)).toBe(401);
    await expect(
      stack.client.keys.create({ id: 'leaver' }),
    ).rejects.toMatchObject(refusal('name_taken'));
    await stack.client.runs.cancel(id);
  });
});

describe('limits', () => {
  it("refuse a key's flood of requests, and no other key's", async () => {
    const { api_key } = await makeKey(stack, { id: 'flood' });
    const replies = await Promise.all(
      Array.from({ length: 2 * PER_MINUTE }, () =>
        send(stack, api_key, 'GET', '/v1/nothing'),
      ),
    );
    const refused = replies.filter(({ status }) => status === 429);
    expect(refused.length).toBeLessThanOrEqual(PER_MINUTE);
    expect(refused[0]?.headers.get('Retry-After')).toBe('1');
    expect(await statusOfMe(stack.api_key)).toBe(200);
  });

  it('admit no more unfinished runs than allowed, in a burst over two gateways', async () => {
    const { api_key, client } = await makeKey(stack, { id: 'burst' });
    const start = (replica: number) =>
      send(
        gateway(replica),
        api_key,
        'POST',
        '/v1/runs',
        run('This is never answered'),
      );
    const replies = await Promise.all([...Array(10).keys()].map(start));
    expect(replies.map(({ status }) => status).sort()).toEqual([
      ...Array(MAX_RUNS).fill(202),
      ...Array(10 - MAX_RUNS).fill(429),
    ]);
    expect(
      replies.find(({ status }) => status === 429)?.headers.get('Retry-After'),
    ).toBe('10');

    for (const { id } of (await client.runs.list({ mine: true })).items)
      await client.runs.cancel(id);
    expect(
      (await client.runs.wait((await client.runs.start(run())).id)).phase,
    ).toBe('answered');
  });

  it('end a run at the allowance, and start no other until tomorrow', async () => {
    const { api_key, client } = await makeKey(stack, {
      id: 'thrifty',
      daily_tokens: 100,
    });
    const start = () => client.runs.start(run(), { idempotency_key: 'first' });
    const { id, report } = await client.runs.wait((await start()).id);
    expect(report.stop_reason).toContain('The daily allowance');
    await eventually(async () => {
      const { tokens } = await client.runs.budget(id);
      expect(tokens.reserved).toBe(0);
      expect((await client.access.me()).tokens_today).toBe(tokens.spent);
    });

    const refused = await send(stack, api_key, 'POST', '/v1/runs', run());
    expect(refused).toMatchObject({
      status: 429,
      text: expect.stringContaining('allowance_spent'),
    });
    expect(Number(refused.headers.get('Retry-After'))).toBeGreaterThan(0);
    expect((await start()).id).toBe(id);
    await expect(client.investigations.step(STEP)).rejects.toMatchObject(
      refusal('allowance_spent'),
    );
    const text = `/deep-planning --model ${MODEL} Why is checkout slow?`;
    const chat = await send(stack, api_key, 'POST', '/v1/sessions/a/messages', {
      text,
      workspace_id,
    });
    expect(chat.text).toContain('tokens for today');

    await send(stack, api_key, 'DELETE', `/v1/runs/${id}`);
    await expect(client.runs.get(id)).rejects.toMatchObject({
      problem: { status: 410 },
    });
    await expect(client.runs.start(run())).rejects.toMatchObject(
      refusal('allowance_spent'),
    );

    await database.query(`UPDATE charges SET at = at - interval '1 day'`);
    expect((await client.runs.start(run())).id).not.toBe(id);
  });

  it("charge a step to whoever takes it, in anyone's investigation", async () => {
    const owner = await makeKey(stack, { id: 'owner' });
    const guest = await makeKey(stack, { id: 'guest', scope: 'admin' });
    let continuation_id: string | undefined;
    for (const [index, { client }] of [owner, guest].entries()) {
      const taken = await client.investigations.step({
        ...STEP,
        step_number: index + 1,
        continuation_id,
      });
      continuation_id = taken.session_id;
      expect(taken.metadata.usage.tokens).toBeGreaterThan(0);
      await eventually(async () =>
        expect((await client.access.me()).tokens_today).toBe(
          taken.metadata.usage.tokens,
        ),
      );
    }
  });
});

describe('signing in', () => {
  const as = (api_key: string) =>
    new InquestClient({ url: stack.url, api_key }).access;
  const signIn = async (api_key: string, body = {}) =>
    (await as((await as(api_key).createCode(body)).code).exchangeCode()).token;

  it('takes a code once, however many try it', async () => {
    const { code } = await stack.client.access.createCode();
    const replies = await Promise.all(
      [0, 1, 2, 3].map((replica) =>
        send(gateway(replica), code, 'POST', '/v1/sign-in/token'),
      ),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([
      200, 401, 401, 401,
    ]);
  });

  it('gives no more than the key has, and ends with the key', async () => {
    const key = await makeKey(stack, {
      id: 'viewer',
      scope: 'read',
      workspace_ids: [workspace_id],
      daily_tokens: 5,
    });
    const token = await signIn(key.api_key, { scope: 'admin' });
    expect(await as(token).me()).toEqual(await key.client.access.me());
    await expect(as(token).createCode()).rejects.toMatchObject(
      refusal('forbidden'),
    );
    await stack.client.keys.revoke('viewer');
    expect(await statusOfMe(token)).toBe(401);
  });

  it('gives less on request, and ends on signing out', async () => {
    const token = await signIn(stack.api_key, { scope: 'read' });
    expect((await as(token).me()).scope).toBe('read');
    await as(token).signOut();
    expect(await statusOfMe(token)).toBe(401);
  });

  it('refuses a code or a token that has expired', async () => {
    const token = await signIn(stack.api_key);
    const { code } = await stack.client.access.createCode();
    await database.query(
      `UPDATE sign_ins SET expires_at = now() - interval '1 s'`,
    );
    await expect(as(code).exchangeCode()).rejects.toMatchObject(
      refusal('unauthorized'),
    );
    expect(await statusOfMe(token)).toBe(401);
  });
});
