import { afterEach, describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { join } from 'node:path';
import { Scratch } from '../test-bench';

afterEach(Scratch.removeAll);

describe('ignore rules', () => {
  it("in a worktree include the repository's exclude file", async () => {
    const scratch = new Scratch({ 'src/refund.js': 'refundWindow' });
    scratch.commit();
    scratch.write({ '.git/info/exclude': 'private/\n' });
    scratch.git('worktree', 'add', '../tree');
    scratch.write({
      'private/notes.md': 'refundWindow',
      '../tree/private/notes.md': 'refundWindow',
    });
    expect(await scratch.ranked('refundWindow')).toEqual(['src/refund.js']);
    scratch.ref.path = join(scratch.root, 'tree');
    expect(await scratch.ranked('refundWindow')).toEqual(['src/refund.js']);
  });

  it.each(['a repository', 'a plain folder'])(
    'of %s stop at a submodule and a nested clone',
    async (kind) => {
      const inner = new Scratch({ 'build/rules.py': 'def link_firmware(): 1' });
      inner.commit();
      const scratch = new Scratch({
        '.gitignore': 'build/\n',
        'build/out.py': 'link_firmware()',
      });
      scratch.git('clone', inner.ref.path, 'libs/nested');
      if (kind === 'a repository') {
        scratch.git('init');
        scratch.git(
          '-c',
          'protocol.file.allow=always',
          'submodule',
          'add',
          inner.ref.path,
          'libs/sub',
        );
      } else scratch.git('clone', inner.ref.path, 'libs/sub');
      const found = ['libs/nested/build/rules.py', 'libs/sub/build/rules.py'];
      expect(await scratch.ranked('link_firmware')).toEqual(found);
      expect(await scratch.list({ glob: '*.py' })).toEqual(found);
      expect(await scratch.grep('link_firmware')).toHaveLength(2);
    },
  );

  const FOLDERS = ['', 'a/', 'a/b/', 'b/', 'b/a/', 'in/', 'in/a/', 'in/a/b/'];
  const FILES = FOLDERS.flatMap((folder) =>
    ['x.c', 'y.o', 'X.c'].map((name) => folder + name),
  );
  const PATTERNS = String.raw`a a/ /a b/ a/b /b/* * */ *.o *.c **/b a/** a/**/x.c /x.c [xy].* [!x].c ?.o *.{c,o} \x.c #a`;
  const rule = fc.tuple(
    fc.constantFrom('', '', '!'),
    fc.constantFrom(...PATTERNS.split(' ')),
    fc.constantFrom('', ' ', '\r'),
  );
  const rules = fc
    .array(rule, { maxLength: 3 })
    .map((all) => all.map((parts) => `${parts.join('')}\n`).join(''));
  const PLACES = [
    '.gitignore',
    'a/.gitignore',
    '.git/info/exclude',
    'in/.gitignore',
    'in/.git/info/exclude',
  ];

  it('leave the files that git leaves, on generated trees', async () => {
    const scratch = new Scratch(
      Object.fromEntries(FILES.map((path) => [path, 'needle'])),
    );
    scratch.git('init');
    scratch.git('init', 'in');
    const untracked = (folder) =>
      scratch
        .git('-C', folder, 'ls-files', '--others', '--exclude-standard')
        .split('\n');
    await fc.assert(
      fc.asyncProperty(fc.tuple(...PLACES.map(() => rules)), async (texts) => {
        scratch.write(
          Object.fromEntries(PLACES.map((path, at) => [path, texts[at]])),
        );
        const byGit = untracked('.').flatMap((path) =>
          path === 'in/' ? untracked('in').map((inner) => path + inner) : path,
        );
        const among = (paths) => FILES.filter((path) => paths.includes(path));
        expect(among(await scratch.list())).toEqual(among(byGit));
        expect(among(await scratch.ranked('needle'))).toEqual(among(byGit));
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});
