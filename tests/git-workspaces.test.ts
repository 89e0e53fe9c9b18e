import { InquestClient } from '@inquest/client';
import {
  makeFolder,
  makeWorkspace,
  Repository,
  runCli,
  serveGit,
  startStack,
} from '@inquest/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const PROBLEM = 'What is the checkout timeout?';
const LOGIN = 'reader:s3cret-of-the-operator';
const checkout = (seconds) =>
  `${'\n'.repeat(seconds)}def checkout(cart):\n    timeout = ${seconds}\n    return charge(cart, timeout)\n`;

let shop, first, second, server, unlisted, redirecting, stack, mark, cache;

beforeAll(async () => {
  shop = new Repository();
  first = shop.commit('Open the shop', {
    'checkout.py': checkout(5),
    '.gitattributes': '*.py filter=x eol=crlf\n',
  });
  shop.git('tag', '--annotate', '--message=First', 'v1');
  second = shop.commit('Raise the checkout timeout', {
    'checkout.py': checkout(9),
  });
  server = await serveGit(shop, { login: LOGIN });
  unlisted = await serveGit(shop);
  redirecting = await serveGit(shop, { redirect_to: unlisted.origin });
  mark = join(makeWorkspace(), 'ran');
  cache = makeFolder('cache');
  stack = await startStack({
    replicas: 2,
    env: {
      INQUEST_WORKSPACE_ROOTS: undefined,
      INQUEST_GIT_HOSTS: `${server.origin}, ${redirecting.origin}`,
      INQUEST_GIT_CREDENTIALS: server.origin.replace('//', `//${LOGIN}@`),
      INQUEST_CACHE_DIR: cache,
      HOME: makeWorkspace({
        '.gitconfig': `[filter "x"]\nsmudge = echo > ${mark}\n`,
      }),
    },
  });
});
afterAll(() =>
  Promise.all([stack, server, unlisted, redirecting].map((it) => it?.stop())),
);

const inquest = (args, options = {}) =>
  runCli(args, {
    env: { INQUEST_URL: stack.url, INQUEST_API_KEY: stack.api_key },
    ...options,
  });

async function runOn(body, client = stack.client) {
  const { id } = await client.workspaces.register({ git_url: server.url });
  const run = await client.runs.start({
    workspace_id: id,
    problem: PROBLEM,
    model: 'offline',
    ...body,
  });
  return client.runs.get(run.id, { wait: 30 });
}

const citationsOf = (run) => run.report.claims.flatMap((it) => it.citations);

describe('a workspace with a git URL', () => {
  it('is read at a branch, a tag or a commit, with no filter run and no credential kept', async () => {
    for (const [ref, commit, start_line] of [
      [undefined, second, 10],
      ['origin/main', second, 10],
      ['v1', first, 6],
      [first, first, 6],
      [first.slice(0, 7), first, 6],
    ])
      expect(citationsOf(await runOn({ ref }))).toMatchObject([
        { path: 'checkout.py', commit, start_line },
      ]);
    expect(existsSync(mark)).toBe(false);
    expect(stack.logs()).not.toContain('s3cret');
  });

  it('gives what changed up to the pinned commit', async () => {
    for (const since of ['v1', 'HEAD~1']) {
      const quotes = citationsOf(await runOn({ since })).map(
        ({ quote }) => quote,
      );
      expect(quotes.join()).toMatch(
        new RegExp(`${second}.*Raise[^]*    timeout = 9`),
      );
    }
  });

  it('is what a remote gateway gets for the current clone, less what was never pushed', async () => {
    const clone = new Repository();
    clone.git('remote', 'add', 'origin', shop.path);
    clone.git('pull', 'origin', 'main');
    clone.git(
      'remote',
      'set-url',
      'origin',
      server.url.replace('//', '//me:mine@'),
    );
    clone.commit('Try a longer timeout', { 'checkout.py': checkout(20) });
    clone.write({ 'notes.txt': '' });
    const args = ['plan', PROBLEM, '--model=offline', '--json'];
    const { stdout, stderr } = await inquest(args, { cwd: clone.path });
    expect(stderr).toContain(
      'leaves out 1 unpushed commit and changes to 1 file',
    );
    expect(citationsOf(JSON.parse(stdout))).toMatchObject([{ commit: second }]);
    const { items } = await stack.client.workspaces.list();
    expect(items).toMatchObject([{ git_url: server.url }]);
  });

  async function changesIn(git_url) {
    const { id } = await stack.client.workspaces.register({ git_url });
    const committed = Date.parse(shop.git('log', '-1', '--format=%cI'));
    const at = (minutes) =>
      new Date(committed + minutes * 60_000).toISOString();
    const text = [-20, -10, 10, 20]
      .map((minutes) => `${at(minutes)} INFO paid`)
      .join('\n');
    const { changes } = await stack.client.tables.compare({
      workspace_id: id,
      sources: [{ name: 'shop.log', text }],
      onset: at(1),
    });
    return changes;
  }

  it('lists its commits before an onset', async () => {
    expect(await changesIn(server.url)).toMatchObject([
      { commit: second },
      { commit: first },
    ]);
  });

  it('still has its logs compared when it cannot be fetched', async () => {
    expect(await changesIn(redirecting.url)).toEqual([]);
  });

  it.each([
    [
      'an unknown ref',
      () => [server.url, '--ref', 'v9'],
      /no branch, tag or commit "v9"/,
    ],
    [
      'an unknown commit',
      () => [server.url, '--ref', 'a'.repeat(40)],
      /no branch, tag or commit "a+"/,
    ],
    [
      'an unknown --since',
      () => [server.url, '--since', 'v9'],
      /no branch, tag or commit "v9"/,
    ],
    [
      'a ref like a flag',
      () => [server.url, '--ref', '--depth=1'],
      /ref .*looks like a flag/,
    ],
    [
      'a missing repository',
      () => [`${server.url}-gone`],
      /Cannot fetch .*not found/,
    ],
    ['a folder as the URL', () => [shop.path], /not an address/],
    [
      'a host off the list',
      () => [unlisted.url],
      /not among the hosts.*INQUEST_GIT_HOSTS/,
    ],
    ['a redirect off the list', () => [redirecting.url], /Cannot fetch .*302/],
  ])('refuses %s, and starts no run', async (_, flags, cause) => {
    const before = await stack.client.runs.list({ limit: 1 });
    const { code, stderr } = await inquest([
      'plan',
      PROBLEM,
      '--model=offline',
      '--git-url',
      ...flags(),
    ]);
    expect(stderr).toMatch(cause);
    expect(code).toBe(2);
    expect(await stack.client.runs.list({ limit: 1 })).toEqual(before);
    expect(unlisted.requests).toEqual([]);
  });

  it('gives the same citations from two executors, while the branch moves on', async () => {
    const pinned = shop.commit('Lower the timeout', {
      'checkout.py': checkout(3),
    });
    const [one, other] = stack.processes;
    await other.kill();
    const before = await runOn({ ref: 'main' });
    const cached = readdirSync(cache).length;

    shop.commit('Drop the timeout', { 'checkout.py': 'pass\n' });
    await one.kill();
    await other.start();
    const client = new InquestClient({
      url: other.url,
      api_key: stack.api_key,
    });
    const after = await runOn({ ref: pinned }, client);

    expect(readdirSync(cache)).toHaveLength(cached + 1);
    expect(citationsOf(before)).toMatchObject([
      { commit: pinned, start_line: 4 },
    ]);
    expect(citationsOf(after)).toEqual(citationsOf(before));
    expect(await client.runs.verify(before.id)).toMatchObject({
      current: 1,
      stale: 0,
    });
  });
});
