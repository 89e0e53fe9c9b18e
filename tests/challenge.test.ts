import { InquestClient } from '@inquest/client';
import {
  eventually,
  makeWorkspace,
  runCli,
  serveModel,
  startCli,
  startStack,
} from '@inquest/testing';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { expectTrueCitations, gate, SHOP } from './support/scripted-stack';

const model = 'compatible:leaf';
const prompts = [];
let held, server, stack, client, root, workspace_id;

beforeAll(async () => {
  server = await serveModel({
    async intercept(prompt) {
      prompts.push(prompt);
      if (prompt.role === 'planner') await held?.opened;
    },
  });
  stack = await startStack({ env: { INQUEST_COMPATIBLE_URL: server.url } });
  client = stack.client;
  root = makeWorkspace(SHOP);
  workspace_id = (await client.workspaces.register({ path: root })).id;
});

afterAll(async () => {
  await stack?.stop();
  await server?.stop();
});

const where = () => ({
  cwd: root,
  env: { INQUEST_URL: stack.url, INQUEST_API_KEY: stack.api_key },
});

async function investigate({ investigations } = client, fields = {}) {
  const { session_id } = await investigations.step({
    step: 'Why does checkout time out?',
    findings: 'It fails at noon.',
    hypothesis: 'The payment timeout is too short',
    rival: ['The retry step never ends', 'The moon is full'],
    confidence: 'high',
    model,
    ...fields,
  });
  return session_id;
}

const challenge = (id, body = {}, options = {}) =>
  client.investigations.challenge(
    id,
    { workspace_id, model, memory: false, ...body },
    options,
  );

const settled = (id) =>
  eventually(async () => {
    const view = await client.investigations.get(id);
    expect(view.challenges.at(-1).phase).not.toBe('running');
    return view;
  });

const verdictsIn = ({ hypotheses }) =>
  hypotheses.map(({ verdicts }) => verdicts.at(-1).verdict);

it('brings verdicts to the terminal, the API, the write-up and the next prompt', async () => {
  const id = await investigate();
  const { code, stdout, stderr } = await runCli(
    ['challenge', id.slice(0, 18), '--max-tokens', '90k'],
    where(),
  );
  expect(code).toBe(0);
  expect(stderr).toContain('3 requirements to meet');
  expect(stdout).toMatch(
    /Challenge: supported[^]*Challenge: contradicted[^]*Challenge: no evidence found/,
  );

  const view = await client.investigations.get(id);
  expect(verdictsIn(view)).toEqual([
    'supported',
    'contradicted',
    'no_evidence',
  ]);
  const { evidence, run_id } = view.hypotheses[1].verdicts[0];
  expectTrueCitations({ claims: evidence }, root);
  expect(view.advice.reasons).toEqual([
    expect.stringMatching(/H2 .* has evidence against it/),
    expect.stringMatching(/H3 .* is not ruled out/),
  ]);
  expect((await client.runs.get(run_id)).budget.limits.max_tokens).toBe(90_000);

  const { path } = evidence[0].citations[0];
  for (const format of ['text', 'markdown']) {
    const shown = await runCli(['show', id, '--format', format], where());
    expect(shown.stdout).toMatch(new RegExp(`Against: [^]*${path}:\\d`));
  }
  await client.investigations.step({
    continuation_id: id,
    step: 'On',
    findings: 'More',
  });
  const asked = prompts.findLast(({ role }) => role === 'analyst');
  expect(asked.text).toContain('H2: contradicted\n- Against: ');
});

it.each([
  [{ model: 'compatible:tree' }, ['supported', 'contradicted', 'no_evidence']],
  [{ mode: 'quality' }, ['supported', 'contradicted', 'no_evidence']],
  [{ model: 'offline' }, Array(3).fill('no_evidence')],
  [{ limits: { max_tokens: 0 } }, Array(3).fill('no_evidence')],
])(
  'ends with a verdict on each hypothesis under %j',
  async (body, expected) => {
    const id = await investigate();
    const run = await challenge(id, body);
    expect(verdictsIn(await settled(id))).toEqual(expected);
    const { items } = await client.runs.events(run.id);
    expect(items.map(({ type }) => type)).not.toContain('ReplyRejected');
  },
);

it('starts one run for a repeated key, a second request and a second terminal', async () => {
  const id = await investigate();
  held = gate();
  const run = await challenge(id, {}, { idempotency_key: id });
  await expect(challenge(id)).rejects.toThrow('already under way');
  const { child, done } = startCli(
    ['challenge', id, '-m', model, '--json'],
    where(),
  );
  await new Promise((resolve) => child.stderr.once('data', resolve));
  held.open();
  expect(JSON.parse((await done).stdout).id).toBe(run.id);
  expect((await challenge(id, {}, { idempotency_key: id })).id).toBe(run.id);
  expect((await client.investigations.get(id)).challenges).toEqual([
    {
      run_id: run.id,
      workspace_id,
      hypothesis_ids: ['H1', 'H2', 'H3'],
      phase: 'answered',
    },
  ]);
});

it('gives the first run for a repeated key, with the model from the environment', async () => {
  const id = await investigate(client, { model: 'offline' });
  const { env, ...options } = where();
  const again = async () =>
    JSON.parse(
      (
        await runCli(['challenge', id, '--idempotency-key', id, '--json'], {
          ...options,
          env: { ...env, INQUEST_MODEL: model },
        })
      ).stdout,
    ).id;
  expect(await again()).toBe(await again());
});

it('reads further repositories, as plan does', async () => {
  const other = makeWorkspace({ 'billing.py': 'def bill(): pass\n' });
  const args = ['challenge', await investigate(), '-w', root, '-w', other];
  const { id } = JSON.parse(
    (await runCli([...args, '--json'], where())).stdout,
  );
  const { items } = await client.runs.events(id);
  expect(items[0].data.spec.workspace.more).toHaveLength(1);
});

it('is not held up by a range of a large file', async () => {
  const path = makeWorkspace({
    ...SHOP,
    'big.log': 'a line\n'.repeat(200_000),
  });
  const workspace = await client.workspaces.register({ path });
  const files_checked = [
    { path: 'big.log:1-1', content: 'a line\n' },
    { path: '/var/log/other.log:7-7', content: 'elsewhere\n' },
  ];
  const id = await investigate(client, { files_checked });
  const run = await challenge(id, {
    workspace_id: workspace.id,
    model: 'offline',
  });
  const { items } = await client.runs.events(run.id);
  expect(items[0].data.spec.workspace.sources).toMatchObject([
    { name: '@included/checked/7-7/other.log' },
  ]);
});

it.each([
  [['challenge', '--json', '--wrong'], 2, { code: 'invalid_input' }],
  [['thinkdeep', '--wrong'], 2, { session_id: null }],
  [['thinkdeep', '--json', '--step', 'Why?', '--confidence', 'sure'], 2, {}],
  [['challenge', 'thinkdeep-x', '--json'], 1, { code: 'not_found' }],
])('prints one JSON object when %j fails', async (args, exit, fields) => {
  const { code, stdout } = await runCli(args, where());
  expect(code).toBe(exit);
  expect(JSON.parse(stdout)).toMatchObject({
    error: expect.any(String),
    ...fields,
  });
});

it('keeps the evidence when the run is deleted, and can be challenged again', async () => {
  const id = await investigate();
  const run = await challenge(id);
  const before = await settled(id);
  await client.runs.delete(run.id);
  await stack.process('gateway').kill();
  await stack.process('gateway').start();
  expect(await client.investigations.get(id)).toEqual(before);
  await challenge(id);
  expect((await settled(id)).hypotheses[0].verdicts).toHaveLength(2);
});

it('lists an investigation and its fork under the workspace of their views', async () => {
  const other = await client.workspaces.register({ path: makeWorkspace(SHOP) });
  const [bare, challenged, named] = [
    await investigate(),
    await investigate(client, { findings: 'A \0 in the log.' }),
    await investigate(client, { workspace_id: other.id }),
  ];
  const ids = [bare, challenged, named];
  for (const id of [challenged, named]) {
    await challenge(id);
    await settled(id);
    ids.push((await client.investigations.fork(id, { at_step: 1 })).id);
  }
  const expected = [null, workspace_id, other.id, workspace_id, other.id];
  for (const items of [
    await Promise.all(ids.map((id) => client.investigations.get(id))),
    (await client.investigations.list()).items,
    (await client.recent.list()).items,
  ])
    expect(
      ids.map((id) => items.find((item) => item.id === id).workspace_id),
    ).toEqual(expected);
});

it('lets the run finish when the investigation is deleted', async () => {
  const id = await investigate();
  held = gate();
  const run = await challenge(id);
  await client.investigations.delete(id);
  held.open();
  const { phase, report } = await client.runs.wait(run.id);
  expect(phase).toBe('answered');
  expectTrueCitations(report, root);
  await expect(client.investigations.get(id)).rejects.toMatchObject({
    problem: { status: 410 },
  });
});

it("counts against the key's allowance", async () => {
  const { api_key } = await client.keys.create({
    id: 'thrifty',
    workspace_ids: [workspace_id],
    daily_tokens: 1,
  });
  const own = new InquestClient({ url: stack.url, api_key });
  const id = await investigate(own);
  await eventually(async () =>
    expect((await own.access.me()).tokens_today).toBeGreaterThan(0),
  );
  await expect(
    own.investigations.challenge(id, { workspace_id, model }),
  ).rejects.toMatchObject({
    problem: { code: 'allowance_spent' },
  });
  expect((await own.investigations.get(id)).challenges).toEqual([]);
});
