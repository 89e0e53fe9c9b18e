import { afterEach, describe, expect, it } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { Scratch } from '../test-bench';

afterEach(Scratch.removeAll);

const visible = [
  '.env.example',
  '.github/ci.yml',
  'keep.log',
  'pkg/build/a.ts',
  'pkg/debug.log',
  'src/a.ts',
];

const refused = {
  '.env': /credentials/,
  '.ssh/config': /credentials/,
  'debug.log': /ignored by git/,
  'build/out.js': /ignored by git/,
  'pkg/local.ts': /ignored by git/,
  'pkg/build/x.tmp': /ignored by git/,
  'sub/.git/config': /inside \.git/,
  'image.png': /is binary/,
  pipe: /is binary/,
  'link.ts': /symlink/,
  'linked/a.ts': /symlink/,
  '../outside.txt': /outside the workspace/,
};

function workspace(extra) {
  const special = /^(pipe|link)/;
  const plain = [...visible, ...Object.keys(refused)].filter(
    (path) => !special.test(path),
  );
  const scratch = new Scratch({
    ...Object.fromEntries(plain.map((path) => [path, 'needle\n'])),
    'image.png': 'needle\0\x01\x02',
    '.gitignore': '*.log\r\n!keep.log\r\nbuild/\r\n*.tmp\r\n',
    'pkg/.gitignore': 'local.ts\n!debug.log\n!build/\n',
    ...extra,
  });
  symlinkSync('src/a.ts', scratch.at('link.ts'));
  symlinkSync('src', scratch.at('linked'));
  execFileSync('mkfifo', [scratch.at('pipe')]);
  return scratch;
}

describe.each([
  ['a repository', { '.git/HEAD': 'needle' }],
  ['a tree without .git', {}],
])('in %s', (_, extra) => {
  it('says why a file is refused', async () => {
    const scratch = workspace(extra);
    symlinkSync('..', scratch.at('out'));
    const all = { ...refused, 'out/outside.txt': /symlink/ };
    for (const [path, reason] of Object.entries(all)) {
      const text = expect.stringMatching(reason);
      expect(await scratch.read(path)).toEqual({ text });
      expect(await scratch.grep('needle', { path })).toEqual([text]);
    }
  });

  it('shows the same files to reads, listings, searches and the index', async () => {
    const scratch = workspace(extra);
    const hits = visible.map((path) => `${path}:1: needle`);
    for (const path of visible)
      expect((await scratch.read(path)).artifact.text).toBe('needle\n');
    expect(await scratch.list()).toEqual(
      [...visible, '.gitignore', 'pkg/.gitignore'].sort(),
    );
    expect((await scratch.grep('needle')).sort()).toEqual(hits);
    expect((await scratch.ranked('needle')).sort()).toEqual(visible);
  });

  it('lets no glob bring a refused file back', async () => {
    const scratch = workspace(extra);
    expect(await scratch.list({ glob: '*.log' })).toEqual([
      'keep.log',
      'pkg/debug.log',
    ]);
    expect(
      await scratch.grep('needle', { glob: '{.env,build,out.js}' }),
    ).toEqual(['No matches.']);
  });
});

describe('a workspace inside a repository', () => {
  const files = {
    '../.git/info/exclude': 'mine.txt',
    'mine.txt': 'x',
    'a.log': 'x',
    'a.ts': 'x',
  };

  it('obeys the rules above it', async () => {
    const scratch = new Scratch({ ...files, '../.gitignore': '/repo/*.log' });
    expect(await scratch.list()).toEqual(['a.ts']);
    expect((await scratch.read('a.log')).text).toMatch(/ignored/);
  });

  it('stands alone when they ignore all of it', async () => {
    const scratch = new Scratch({ ...files, '../.gitignore': '*' });
    expect(await scratch.list()).toEqual(['a.log', 'a.ts', 'mine.txt']);
  });
});
