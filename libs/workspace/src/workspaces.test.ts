import { anchorIn } from '@inquest/rules/evidence';
import { afterEach, describe, expect, it } from '@jest/globals';
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Scratch } from './test-bench';
import { Workspaces } from './workspaces';

afterEach(Scratch.removeAll);

const refusal = (code, message = /./) => ({
  refusal: { code, field: 'path', message: expect.stringMatching(message) },
});

describe('the allowed roots', () => {
  it('are compared as real paths', async () => {
    const scratch = new Scratch({ 'a.ts': '', '../repo-2/b.ts': '' });
    const alias = join(scratch.root, 'alias');
    symlinkSync('repo', alias);
    symlinkSync('../repo-2', scratch.at('out'));
    const workspaces = new Workspaces({ roots: [alias] });
    expect(workspaces.locations.resolve({ path: `${alias}/` })).toEqual({
      path: scratch.ref.path,
    });
    for (const [path, code] of [
      [scratch.at('out'), 'path_not_allowed'],
      [scratch.at('../repo-2'), 'path_not_allowed'],
      [scratch.at('../gone'), 'path_not_allowed'],
      [scratch.at('gone'), 'workspace_missing'],
      [scratch.at('a.ts'), 'invalid_input'],
      ['repo', 'invalid_input'],
    ])
      await expect(async () =>
        workspaces.locations.resolve({ path }),
      ).rejects.toMatchObject(refusal(code));
  });

  it('allow nothing when there are none, in any method', async () => {
    const { ref } = new Scratch();
    const none = new Workspaces({ roots: [] });
    for (const call of [
      async () => none.locations.resolve(ref),
      () => none.runTool(ref, { id: '1', name: 'deep_list_files', input: {} }),
      () => none.search(ref, 'a', 1),
      () => none.handOver(ref, 'a', 1),
      () => none.check(ref, []),
    ])
      await expect(call()).rejects.toMatchObject(
        refusal('path_not_allowed', /INQUEST_WORKSPACE_ROOTS/),
      );
  });
});

describe('handOver', () => {
  it('gives the passages of a search, masked, as the artifacts that reads give', async () => {
    const scratch = new Scratch({
      'src/db.py': `${'import os\n'.repeat(100)}def connect():\n  password = "hunter22"\n`,
      'README.md': 'It connects.',
    });
    const { workspaces, ref } = scratch;
    const { artifacts, map } = await workspaces.handOver(ref, 'connect', 5);
    expect(artifacts[0].text).toBe('def connect():\n  password = "[MASKED]"\n');
    expect(artifacts[0]).toEqual(
      (await scratch.read('src/db.py', { start_line: 101 })).artifact,
    );
    expect(artifacts.map(({ path }) => path)).toEqual(
      await scratch.ranked('connect'),
    );
    expect(map).toBe('src/db.py: connect 101-102\nREADME.md: lines 1-1');
    expect(await scratch.ranked('hunter22')).toEqual([]);
  });

  it('serves more workspaces at once than stay indexed', async () => {
    const names = Array.from({ length: 12 }, (_, at) => `w${at}`);
    const scratch = new Scratch(
      Object.fromEntries(names.map((name) => [`${name}/${name}.ts`, 'needle'])),
    );
    const results = await Promise.all(
      names.map((id) =>
        scratch.workspaces.handOver({ id, path: scratch.at(id) }, 'needle', 5),
      ),
    );
    expect(results.map(({ artifacts }) => artifacts[0].path)).toEqual(
      names.map((name) => `${name}.ts`),
    );
  });
});

describe('check', () => {
  const cite = (artifact) => ({
    ...artifact,
    quote: artifact.text.trimEnd(),
    digest: artifact.file_digest,
    anchor: anchorIn(artifact, artifact),
    status: 'current',
  });

  it('tells current, moved and stale citations apart', async () => {
    const paths = ['same', 'moved', 'edited', 'gone', 'ignored'];
    const line = 'password = "hunter22"\r\n';
    const scratch = new Scratch(
      Object.fromEntries([...paths, '../outside'].map((path) => [path, line])),
    );
    const citations = await Promise.all(
      paths.map(async (path) => cite((await scratch.read(path)).artifact)),
    );
    citations.push(
      { ...citations[0], path: '../outside' },
      { ...citations[0], path: scratch.at('same') },
    );
    scratch.write({
      moved: `\n\n${line}`,
      edited: 'x',
      '.gitignore': 'ignored',
    });
    rmSync(scratch.at('gone'));
    const checked = await scratch.workspaces.check(scratch.ref, citations);
    expect(
      checked.map(({ status, start_line }) => `${status} ${start_line}`),
    ).toEqual(['current 1', 'moved 3', ...Array(5).fill('stale 1')]);
  });

  it('runs a search again: other hits make it stale, moved ones do not', async () => {
    const scratch = new Scratch({ 'a.py': 'def refund(): pass\n' });
    const { artifacts } = await scratch.run('deep_search_files', {
      query: 'refund(',
    });
    const status = async (options) =>
      (
        await scratch.workspaces.check(
          scratch.ref,
          [cite(artifacts[0])],
          options,
        )
      )[0].status;
    expect(await status()).toBe('current');
    scratch.write({ 'a.py': '\ndef refund(): pass\n' });
    expect(await status()).toBe('moved');
    scratch.write({ 'b.py': 'refund()\n' });
    expect([await status(), await status({ quick: true })]).toEqual([
      'stale',
      'current',
    ]);
  });
});
