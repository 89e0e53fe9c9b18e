import { asReported, linesIn } from '@inquest/rules/evidence';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { firstOf } from '../git/history';
import { readCommits } from '../git/patches';
import { Scratch } from '../test-bench';
import { Workspaces } from '../workspaces';
import { findCommits } from './find-commits';

const TOKEN = `ghp_${'aB3dE6gH9'.repeat(4)}`;
const KEY_LINE =
  'MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj';
const HOST = 'https://github.com/acme/shop';
const pool = (size, above = '') =>
  `${above}import os\n\nPOOL_SIZE = ${size}\n\ndef lease():\n    return take(POOL_SIZE)\n`;

const shop = new Scratch();
const env = { PATH: process.env.PATH };
const workspaces = new Workspaces({
  roots: [shop.root],
  git: { origins: [], credentials: [], env },
  cache: { folder: join(shop.root, 'cache'), max_bytes: 2 ** 24 },
});
const mark = join(shop.root, 'ran');
const short = (id) => id.slice(0, 8);
const git = (...args) =>
  execFileSync(
    'git',
    ['-c', 'user.name=Test', '-c', 'user.email=t@example.com', ...args],
    {
      cwd: shop.ref.path,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    },
  ).trim();
function commit(message, files) {
  shop.write(files);
  git('add', '--force', '.');
  git('commit', '--message', message);
  return git('rev-parse', 'HEAD');
}

let ref, opened, moved, lowered, unpushed;
const call = (name, input, workspace = ref) =>
  workspaces.runTool(workspace, { id: '1', name: `deep_${name}`, input });
const shown = ({ text, artifacts }) =>
  [...artifacts.map((it) => it.text), text].join('\n');

/** The report's citations for the lines of an artifact that hold these texts. */
async function reported(artifact, first, last = first, workspace = ref) {
  const lineOf = (text) =>
    artifact.start_line +
    linesIn(artifact.text).findIndex((line) => line.includes(text));
  const { kind, path, commit } = artifact;
  const citation = {
    kind,
    path,
    commit,
    start_line: lineOf(first),
    end_line: lineOf(last),
    status: 'current',
  };
  const [traced] = await workspaces.trace(workspace, [citation]);
  return asReported(traced, workspace);
}

beforeAll(async () => {
  git('init', '--initial-branch=main');
  symlinkSync('/private-value', shop.at('link'));
  opened = commit('Open the shop', {
    'pool.py': pool(50),
    '.gitignore': 'dump.sql\n',
    'dump.sql': 'private-value\n',
    '.env': 'A=private-value\n',
    'deploy.yaml': `token: ${TOKEN}\nkey: |\n  ${KEY_LINE}\n`,
    'odd "name" é.txt': '-- a/odd\r\n',
  });
  git('tag', 'v1');
  for (const path of ['pool.py', '.env', 'dump.sql', 'link', 'deploy.yaml'])
    rmSync(shop.at(path));
  moved = commit(`Move the pool, for ${TOKEN}`, {
    'src/pool.py': pool(50),
    'settings.txt': 'A=private-value\n',
  });
  lowered = commit(
    'Lower the pool size\n\nThe database ran out of memory.\nfile other.py',
    { 'src/pool.py': pool(2) },
  );
  git('remote', 'add', 'origin', 'git@github.com:acme/shop.git');
  git('update-ref', 'refs/remotes/origin/main', lowered);
  unpushed = commit('Describe the pool', {
    'src/pool.py': pool(2, '# The pool\n'),
  });
  shop.write({
    'src/pool.py': pool(2, '# The pool\n').replace('take', 'borrow'),
    '.git/info/attributes': '* filter=x diff=x\n',
  });
  for (const key of [
    'filter.x.clean',
    'filter.x.smudge',
    'diff.x.textconv',
    'diff.external',
    'core.fsmonitor',
  ])
    git('config', key, `echo > ${mark}`);
  git('config', 'diff.noprefix', 'true');
  git('config', 'blame.ignoreRevsFile', 'missing');
  ref = await workspaces.locations.pin(shop.ref);
});
afterAll(async () => {
  const ran = existsSync(mark);
  await workspaces.close();
  await Scratch.removeAll();
  expect(ran).toBe(false);
});

describe('the tools', () => {
  it('offer history only where there is one, for few words', () => {
    const [plain, whole] = [shop.ref, ref].map((it) =>
      JSON.stringify(workspaces.toolsFor(it)),
    );
    expect(plain).not.toMatch(/commit|blame/);
    expect(whole.length - plain.length).toBeGreaterThan(100);
    expect(whole.length - plain.length).toBeLessThanOrEqual(250);
  });

  it("list a file's commits across a rename, and those of a range", async () => {
    const listed = async (input) =>
      (await call('list_files', input)).artifacts.map((it) => it.commit);
    expect(await listed({ path: 'src/pool.py', commits: 'HEAD' })).toEqual([
      unpushed,
      lowered,
      moved,
      opened,
    ]);
    expect(await listed({ commits: 'v1..HEAD~1' })).toEqual([lowered, moved]);
    expect(await listed({ commits: '..2020-01-01' })).toEqual([]);
  });

  it('find the commits that changed a line, each part citable as it is shown', async () => {
    const { text, artifacts } = await call('search_files', {
      query: 'pool_size =',
      commits: 'HEAD',
    });
    expect(text).toContain(
      ` removed src/pool.py@${short(lowered)}^:3 POOL_SIZE = 50`,
    );
    expect(artifacts).toMatchObject([
      { path: `@commits/${short(lowered)}`, start_line: 1, commit: lowered },
      { start_line: 3, commit: moved, text: 'POOL_SIZE = 50\n' },
      {
        path: `src/pool.py@${short(lowered)}`,
        commit: lowered,
        text: 'POOL_SIZE = 2\n',
      },
      { commit: opened },
      { path: `pool.py@${short(opened)}` },
    ]);
    for (const { path, start_line, text: line } of artifacts) {
      const again = await call('read_file', {
        path,
        start_line,
        end_line: start_line,
      });
      expect(again.artifacts[0].text).toBe(line);
    }
  });

  it("read a symbol at a tag, and each line's last change", async () => {
    expect(
      (await call('read_file', { path: 'pool.py@v1', symbol: 'lease' }))
        .artifacts,
    ).toMatchObject([
      {
        path: `pool.py@${short(opened)}`,
        kind: 'commit',
        start_line: 5,
        end_line: 6,
      },
    ]);
    const { text } = await call('read_file', {
      path: 'src/pool.py',
      blame: true,
    });
    expect(text).toContain('7: not committed');
    expect(text).toContain(`4: @commits/${short(lowered)}:1`);
    expect(text).toContain(`2-3,5-6: @commits/${short(opened)}:1`);
  });

  it('show no secret and no refused file, and let no search spell one out', async () => {
    const results = await Promise.all([
      ...[opened, moved].map((id) =>
        call('read_file', { path: `@commits/${id}` }),
      ),
      ...['.env@v1', 'dump.sql@v1', 'link@v1', '../repo/.env@v1'].map((path) =>
        call('read_file', { path }),
      ),
      call('list_files', { commits: 'HEAD' }),
    ]);
    const all = results.map(shown).join('\n');
    expect(all).toContain('file odd "name" é.txt\n@@ -0,0 +1 @@\n+-- a/odd\n');
    for (const secret of ['private-value', TOKEN, KEY_LINE])
      expect(all).not.toContain(secret);
    for (const query of [
      'private-value',
      TOKEN.slice(0, 9),
      `${TOKEN.slice(0, 9)}|MASKED`,
    ])
      expect(
        (await call('search_files', { query, regex: true, commits: 'HEAD' }))
          .text,
      ).toBe('No commits found.');
  });

  it.each([
    ['read_file', { path: '@commits/--output=x' }, 'There is no commit'],
    ['read_file', { path: 'src/pool.py@v1' }, 'not a file in that commit'],
    ['list_files', { commits: 'v9' }, 'no branch, tag or commit "v9"'],
    ['list_files', { commits: 'HEAD..v1' }, 'Write v1..HEAD'],
    [
      'search_files',
      { query: '(', regex: true, commits: 'HEAD' },
      'invalid regex',
    ],
  ])('explain a mistake in %s %j', async (name, input, cause) =>
    expect((await call(name, input)).text).toContain(cause),
  );

  it('say where a shallow clone ends', async () => {
    git('clone', '--depth=2', `file://${shop.ref.path}`, '../shallow');
    const clone = { id: 's', path: join(shop.root, 'shallow') };
    const caveat = `shallow clone. Its history ends at ${short(lowered)}`;
    expect(
      (await call('search_files', { query: 'lease', commits: 'HEAD' }, clone))
        .text,
    ).toContain(caveat);
    expect(
      shown(await call('read_file', { path: '@commits/HEAD~1' }, clone)),
    ).toContain(caveat);
  });
});

it('a search says when its time ran out, and where to go on from past its limit', () =>
  workspaces.locations.open(ref, ({ repositories: [repository] }) =>
    repository.withHistory(async (history) => {
      const query = { range: 'HEAD', path: '.', limit: 2 };
      expect(await findCommits(history, query, AbortSignal.abort())).toEqual({
        items: [],
        caveats: [expect.stringContaining('Stopped early')],
      });
      expect(await findCommits(history, query)).toMatchObject({
        older: short(moved),
        caveats: [],
      });
    }),
  ));

describe('a citation', () => {
  it('of a hunk is the lines of its file, with the removed one at the parent', async () => {
    const [diff] = (
      await call('read_file', { path: `@commits/${short(lowered)}` })
    ).artifacts;
    const line = { path: 'src/pool.py', start_line: 3, end_line: 3 };
    expect(await reported(diff, '= 50', '= 2')).toMatchObject([
      { ...line, commit: moved, quote: 'POOL_SIZE = 50' },
      {
        ...line,
        commit: lowered,
        quote: 'POOL_SIZE = 2',
        url: `${HOST}/blob/${lowered}/src/pool.py?plain=1#L3`,
      },
    ]);
    expect(await reported(diff, 'memory', 'other.py')).toMatchObject([
      {
        path: diff.path,
        start_line: 2,
        end_line: 3,
        url: `${HOST}/commit/${lowered}`,
      },
    ]);
  });

  it('of a working tree has a link only to lines that are unchanged and pushed', async () => {
    expect(ref.checkout).toMatchObject({ head: unpushed, is_dirty: true });
    const [file] = (await call('read_file', { path: 'src/pool.py' })).artifacts;
    const facts = async (...texts) =>
      (await reported(file, ...texts)).map(({ url, last_change }) => [
        url,
        last_change?.commit,
      ])[0];
    expect(await facts('import', '= 2')).toEqual([
      `${HOST}/blob/${lowered}/src/pool.py?plain=1#L1-L3`,
      lowered,
    ]);
    expect(await facts('The pool', 'import')).toEqual([undefined, unpushed]);
    expect(await facts('def', 'borrow')).toEqual([undefined, undefined]);
  });

  it('of a subfolder at a ref is relative to it, and links from the root', async () => {
    const part = await workspaces.locations.pin(
      { id: 'p', path: shop.at('src') },
      'HEAD~2',
    );
    const [file] = (await call('read_file', { path: 'pool.py' }, part))
      .artifacts;
    expect(await reported(file, '= 50', '= 50', part)).toMatchObject([
      {
        path: 'pool.py',
        commit: moved,
        url: `${HOST}/blob/${moved}/src/pool.py?plain=1#L3`,
      },
    ]);
    expect(
      shown(await call('read_file', { path: '@commits/HEAD' }, part)),
    ).not.toContain('settings');
  });
});

it('names both files of a copy, and withholds a copy of a refused one', async () => {
  const copy = (from) => [
    `diff --git a/${from} b/src/new.py`,
    `copy from ${from}`,
    'copy to src/new.py',
  ];
  const rules = { prefix: '', isWithheld: (path) => path === '.env' };
  const patch = [[...copy('a.py'), ...copy('.env')]];
  expect(await firstOf(readCommits(patch, rules), 1)).toMatchObject([
    { files: [{ path: 'src/new.py', old_path: 'a.py' }], withheld: 1 },
  ]);
});
