import { InquestClient } from '@inquest/client';
import {
  makeWorkspace,
  Repository,
  runCli,
  serveGit,
  serveModel,
  startStack,
  useTools,
} from '@inquest/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const PROBLEM = 'What is the invoice timeout?';
const HOST = 'https://github.com/acme/shop';
const invoice = (seconds) =>
  `def send_invoice(order):\n    timeout = ${seconds}\n    return post(order, timeout)\n`;

let shop, billing, first, second, billed, server, stack, further, model;
const prompts = [];

beforeAll(async () => {
  shop = new Repository();
  first = shop.commit('Open the shop', { 'invoice.py': invoice(5) });
  shop.git('tag', 'v1');
  second = shop.commit('Raise the invoice timeout', {
    'invoice.py': invoice(9),
  });
  shop.git('remote', 'add', 'origin', HOST);
  shop.git('update-ref', 'refs/remotes/origin/main', second);
  shop.write({ 'notes.txt': 'Nothing yet\n' });
  billing = new Repository();
  billed = billing.commit('Take invoices', {
    'intake.py': 'def take_invoice():\n    timeout = 30\n',
  });
  further = `@repos/${basename(billing.path)}`;
  server = await serveGit(billing);
  model = await serveModel({
    intercept(prompt) {
      prompts.push(prompt);
      if (prompt.role !== 'solver' || !prompt.text.includes('When did'))
        return undefined;
      if (prompt.turn === 0)
        return useTools(prompt, {
          name: 'deep_search_files',
          arguments: { query: 'timeout =', commits: 'v1..' },
        });
      const id = second.slice(0, 8);
      return {
        text: `It rose from 5 [invoice.py@${id}^:2] in one commit [@commits/${id}:1], and is still 9 [invoice.py:2].`,
      };
    },
  });
  stack = await startStack({
    env: {
      INQUEST_WORKSPACE_ROOTS: dirname(shop.path),
      INQUEST_GIT_HOSTS: server.origin,
      INQUEST_COMPATIBLE_URL: model.url,
    },
  });
});
afterAll(() => Promise.all([stack?.stop(), server?.stop(), model?.stop()]));

const inquest = (...args) =>
  runCli(args, {
    env: { INQUEST_URL: stack.url, INQUEST_API_KEY: stack.api_key },
  });

async function json(...args) {
  const { stdout, stderr, code } = await inquest(...args, '--json');
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

const plan = (...flags) =>
  json('plan', PROBLEM, '--model=offline', '-w', shop.path, ...flags);
const citationsOf = (run) => run.report.claims.flatMap((it) => it.citations);
const one = (fields) =>
  expect.arrayContaining([expect.objectContaining(fields)]);

describe('a local checkout', () => {
  it('is cited with a link and its last change', async () => {
    expect(citationsOf(await plan())).toEqual(
      one({
        kind: 'file',
        url: expect.stringContaining(`${HOST}/blob/${second}/invoice.py`),
        last_change: expect.objectContaining({
          commit: second,
          subject: 'Raise the invoice timeout',
        }),
      }),
    );
  });

  it('has its commit named in the report, and that it was dirty', async () => {
    const { report } = await plan();
    expect(report.repositories).toMatchObject([
      { commit: second, is_dirty: true },
    ]);
    expect(report.display_text).toContain(`\`${second}\`, dirty`);
  });

  it('is read at a ref, and left as it is', async () => {
    const index = readFileSync(join(shop.path, '.git/index'));
    expect(citationsOf(await plan('--ref', 'v1'))).toMatchObject([
      {
        path: 'invoice.py',
        commit: first,
        quote: expect.stringContaining('timeout = 5'),
      },
    ]);
    expect(readFileSync(join(shop.path, '.git/index'))).toEqual(index);
    expect(readFileSync(join(shop.path, 'invoice.py'), 'utf8')).toBe(
      invoice(9),
    );
  });

  it.each(['v1..main', '2 days ago'])(
    'gives the changes of %s as lines of their files',
    async (since) => {
      const citations = citationsOf(await plan('--since', since));
      expect(citations).toEqual(one({ kind: 'commit', path: 'invoice.py' }));
      expect(citations).not.toEqual(one({ path: '@changes/changes.diff' }));
    },
  );

  it('reads the time of --since in --timezone', async () => {
    const inTwoHours = new Date(Date.now() + 2 * 3_600_000).toJSON();
    const since = `--since=${inTwoHours.slice(0, 16)}`;
    await expect(plan(since)).rejects.toThrow(/in the future/);
    expect(citationsOf(await plan(since, '--timezone=Asia/Tokyo'))).toEqual(
      one({ kind: 'commit', path: 'invoice.py' }),
    );
  });

  it.each([
    [['--since', '2023-02-30'], /"2023-02-30", and that is no time/],
    [['--since', '2999-01-01'], /in the future/],
    [['--since', 'main..v1'], /ends before it starts/],
    [['--since', 'v1..v9'], /no branch, tag or commit "v9"/],
    [['--since', '..main'], /has no start/],
    [['--ref', 'v1..main'], /must be one branch/],
  ])('refuses %j, and starts no run', async (flags, cause) => {
    const before = await stack.client.runs.list({ limit: 1 });
    await expect(plan(...flags)).rejects.toThrow(cause);
    expect(await stack.client.runs.list({ limit: 1 })).toEqual(before);
  });
});

describe('several repositories', () => {
  it('are ranked, cited and verified together', async () => {
    const run = await plan('-w', billing.path, '--since', 'v1');
    expect(citationsOf(run)).toEqual(one({ path: 'invoice.py' }));
    expect(citationsOf(run)).toEqual(one({ path: `${further}/intake.py` }));
    billing.write({ 'intake.py': 'pass\n' });
    expect(await stack.client.runs.verify(run.id)).toMatchObject({ stale: 1 });
    billing.git('checkout', '.');
  });

  it('each give a comparison their commits before the onset', async () => {
    const at = (minutes) => new Date(Date.now() + minutes * 60_000).toJSON();
    const logs = makeWorkspace({
      'app.log': `${at(-5)} INFO sent\n${at(5)} INFO sent\n`,
    });
    const { id } = await plan(
      ...['-w', billing.path, '--onset', at(1)],
      ...['--include', join(logs, 'app.log')],
    );
    const { changes } = await stack.client.tables.comparisonOf(id);
    expect(changes).toEqual(
      one({ commit: second, text: 'Raise the invoice timeout' }),
    );
    expect(changes).toEqual(
      one({ commit: billed, text: `${further}: Take invoices` }),
    );
  });

  it('have their histories searched, by folder or by address', async () => {
    const { results } = await json(
      'search',
      '--history',
      'timeout = ',
      '-w',
      shop.path,
      '--git-url',
      server.url,
    );
    expect(results.map(({ commit }) => commit).sort()).toEqual(
      [first, billed].sort(),
    );
    expect(results).toEqual(
      one({
        lines: [
          {
            change: 'added',
            path: `${further}/intake.py`,
            line: 2,
            text: '    timeout = 30',
          },
        ],
      }),
    );
  });

  it('need a key that reaches every one, to start a run and to see it', async () => {
    const { id: other } = await stack.client.workspaces.register({
      path: billing.path,
    });
    const [alone, run] = [await plan(), await plan('-w', billing.path)];
    const { workspace_id } = run;
    const { api_key } = await stack.client.keys.create({
      id: 'shop',
      workspace_ids: [workspace_id],
    });
    const { runs, workspaces } = new InquestClient({
      url: stack.url,
      api_key,
    });
    const more_workspace_ids = [other];
    for (const act of [
      () =>
        runs.start({
          workspace_id,
          more_workspace_ids,
          problem: PROBLEM,
          model: 'offline',
        }),
      () => workspaces.search(workspace_id, { q: PROBLEM, more_workspace_ids }),
      () => runs.get(run.id),
    ])
      await expect(act()).rejects.toThrow('that this key may use');
    expect((await runs.list({ limit: 1 })).items).toMatchObject([
      { id: alone.id },
    ]);
  });
});

it("a session's next run keeps its included files, changes and repositories", async () => {
  const log = join(
    makeWorkspace({ 'app.log': 'ERROR invoice timeout\n' }),
    'app.log',
  );
  const paths = (run) => citationsOf(run).map(({ path }) => path);
  const earlier = await plan(
    '--session=s',
    '--include',
    log,
    '--since',
    'v1..main',
    '-w',
    billing.path,
  );
  expect(paths(earlier).join()).toMatch(
    /^(?=.*@included)(?=.*@changes)(?=.*@repos)/,
  );
  expect(paths(await plan('--session=s'))).toEqual(paths(earlier));
});

describe('a follow-up', () => {
  it("has the earlier run's claims, lines and models, needs no planner, and can cite history", async () => {
    const earlier = await plan('--model=compatible:leaf');
    prompts.length = 0;
    const run = await json('ask', earlier.id, 'When did it change?');
    expect(run).toMatchObject({
      phase: 'answered',
      follow_up_to: earlier.id,
      models: earlier.models,
      budget: { jobs: 2 },
    });
    expect(prompts[0].text).toContain(`Asked: ${PROBLEM}\n(verified)`);
    expect(citationsOf(run)).toMatchObject([
      { path: 'invoice.py', commit: first, quote: '    timeout = 5' },
      { commit: second, url: `${HOST}/commit/${second}` },
      { path: 'invoice.py', kind: 'file' },
    ]);
  });

  it('is the same over REST and in a conversation, and may be a postmortem', async () => {
    const earlier = await plan('--model=compatible:leaf', '--session=talk');
    prompts.length = 0;
    const { id } = await stack.client.runs.ask(earlier.id, {
      question: 'Write it up.',
      postmortem: true,
    });
    expect(await stack.client.runs.get(id, { wait: 30 })).toMatchObject({
      phase: 'answered',
    });
    expect(prompts.find(({ role }) => role === 'solver').text).toContain(
      'Timeline',
    );
    const { run_id } = await stack.client.sessions.send('talk', {
      text: '/deep-planning --ask Who calls it?',
    });
    expect(await stack.client.runs.get(run_id, { wait: 30 })).toMatchObject({
      problem: 'Who calls it?',
      follow_up_to: earlier.id,
    });
  });
});
