import { byteLength, MAX_ARTIFACT_BYTES, MIB } from '@inquest/contracts';
import { afterEach, describe, expect, it } from '@jest/globals';
import { Scratch } from '../test-bench';

afterEach(Scratch.removeAll);

const many = (count, entry) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => entry(at)));
const oneLine = `${'é'.repeat(300_000)} needle ${'z'.repeat(300_000)}`;

describe('deep_read_file', () => {
  it('gives one artifact however the path is written', async () => {
    const scratch = new Scratch({ 'src/a.ts': 'one\ntwo\nthree' });
    const { artifact } = await scratch.read('src/a.ts', { start_line: 2 });
    expect(artifact).toMatchObject({
      id: expect.stringMatching(/^a-[0-9a-f]{10}$/),
      path: 'src/a.ts',
      start_line: 2,
      end_line: 3,
      text: 'two\nthree\n',
    });
    for (const path of [
      './src/a.ts',
      'src\\a.ts',
      '/src/a.ts',
      ' src//a.ts ',
      scratch.at('src/a.ts'),
    ])
      expect(
        (await scratch.read(path, { start_line: '2', end_line: 99 })).artifact,
      ).toEqual(artifact);
    scratch.write({ 'src/a.ts': 'ONE\ntwo\nthree' });
    expect(
      (await scratch.read('src/a.ts', { start_line: 2 })).artifact.id,
    ).not.toBe(artifact.id);
  });

  it('takes a BOM, CRLF and a stray byte in its stride', async () => {
    const bytes = Buffer.from('\xEF\xBB\xBFone\r\ncaf\xE9 two\r\n', 'latin1');
    const scratch = new Scratch({ 'a.txt': bytes });
    expect((await scratch.read('a.txt')).artifact.text).toBe(
      'one\ncaf\uFFFD two\n',
    );
    expect(await scratch.grep('^one$|two$', { regex: true })).toEqual([
      'a.txt:1: one',
      'a.txt:2: caf\uFFFD two',
    ]);
  });

  it('cuts at a whole line, and says where to go on', async () => {
    const scratch = new Scratch({
      'a.txt': `${'x'.repeat(1023)}\n`.repeat(20),
    });
    const { text, artifact } = await scratch.read('a.txt');
    expect(artifact.end_line).toBe(16);
    expect(text).toMatch(/Cut.*start_line 17/);
  });

  it('cuts a 900 KB line between characters, and marks it outside the artifact', async () => {
    const { text, artifact } = await new Scratch({ 'a.js': oneLine }).read(
      'a.js',
    );
    expect(artifact.text).toBe(`${'é'.repeat(8191)}\n`);
    expect(text).toMatch(/Cut: line 1 has 600008 columns.* column 8192/);
  });
});

describe('deep_list_files', () => {
  it('takes a glob from the root or from the folder', async () => {
    const scratch = new Scratch({ 'src/api/a.ts': '', 'src/b.py': '' });
    for (const glob of ['*.ts', 'api/*.ts', './src/**/*.ts'])
      expect(await scratch.list({ path: 'src/', glob })).toEqual([
        'src/api/a.ts',
      ]);
    expect(await scratch.list({ glob: '*.go' })).toEqual(['No files found.']);
  });

  it('closes folders when there are too many files, and then stops early', async () => {
    const scratch = new Scratch({
      ...many(250, (at) => [`src/${at}.ts`, '']),
      'img/a.png': '\0',
      'a.md': '',
    });
    expect(await scratch.list()).toEqual([
      'a.md',
      'src/',
      expect.stringMatching(/^Cut/),
    ]);
    expect((await scratch.list({ path: 'src' })).at(-1)).toMatch(
      /^Stopped early, after 200/,
    );
  });
});

describe('deep_search_files', () => {
  it('takes plain text, in which case matters only with a capital', async () => {
    const scratch = new Scratch({ 'a.ts': 'Run(a)\nrun(a)\n--files' });
    expect(await scratch.grep('run(')).toHaveLength(2);
    expect(await scratch.grep('Run(', { path: 'a.ts' })).toEqual([
      'a.ts:1: Run(a)',
    ]);
    expect(await scratch.grep('--files')).toEqual(['a.ts:3: --files']);
    expect(
      (await scratch.run('deep_search_files', { query: 'run|walk' })).text,
    ).toMatch(/0 matches[^]*set regex/);
  });

  it('stops early among 5,000 hits, but not at exactly 100', async () => {
    const scratch = new Scratch({
      ...many(50, (at) => [
        `${at}.txt`,
        `hit ${'語'.repeat(300)}\n`.repeat(100),
      ]),
      'few.txt': 'rare\n'.repeat(100),
    });
    const lines = await scratch.grep('hit');
    expect(lines[0]).toMatch(/^Stopped early/);
    expect(byteLength(lines.join('\n'))).toBeLessThanOrEqual(
      MAX_ARTIFACT_BYTES,
    );
    expect((await scratch.grep('rare')).at(-1)).toBe('few.txt:100: rare');
  });

  it('shows a long line around its match', async () => {
    expect(await new Scratch({ 'a.js': oneLine }).grep('needle')).toEqual([
      expect.stringMatching(/^a\.js:1: …é{49} needle z{143}…$/),
    ]);
  });

  it('owns up to text files that were too large, whatever they hold', async () => {
    const large = 'x'.repeat(MIB + 1);
    const scratch = new Scratch({
      'big.sql': large,
      'big.png': `${'\0\x01'.repeat(9)}${large}`,
      '.env': large,
    });
    const skipped = expect.stringMatching(/^Skipped big\.sql: over the size/);
    expect(await scratch.grep('needle')).toEqual([
      skipped,
      'So this cannot show that something is absent.',
      'No matches.',
    ]);
    expect(await scratch.list()).toEqual(['No files found.', skipped]);
  });

  it('answers a right guess at a secret as it does a wrong one', async () => {
    const scratch = new Scratch({ 'a.py': 'x = 1\npassword = "hunter22"\n' });
    expect(await scratch.grep('password.*', { regex: true })).toEqual([
      'a.py:2: password = "[MASKED]"',
    ]);
    const tails = [
      '',
      '|MASKED',
      '|"\\[',
      '|= "$',
      '|"[^a-z]',
      '|= "\\B',
      '|= "\\b{end-half}',
      '|(?-u:\\xFF)',
    ];
    for (const tail of tails)
      expect(await scratch.grep(`hunt${tail}`, { regex: true })).toEqual(
        await scratch.grep(`fish${tail}`, { regex: true }),
      );
  });
});

describe('a search hit', () => {
  const files = {
    'api.py':
      'from pay import charge\n\ndef post():\n    check()\n    charge(1)\n    log()\n    return 1\n',
    'docs/pay.md': '# Paying\n\nCall charge.\n',
    'pay.py': 'class Card:\n    def charge(self):\n        pass\n',
  };

  it('is shown in its definition with the lines around it, and definitions come first', async () => {
    const { text } = await new Scratch(files).run('deep_search_files', {
      query: 'charge',
    });
    expect(text.split('\n')).toEqual([
      expect.stringMatching(/^@searches\/[\da-f]{8}: 4 matches\.$/),
      '== pay.py',
      '… in Card.charge (2-3)',
      '1|class Card:',
      '2|    def charge(self):',
      '3|        pass',
      '== api.py',
      '1|from pay import charge',
      '… in post (3-7)',
      '4|    check()',
      '5|    charge(1)',
      '6|    log()',
      '== docs/pay.md',
      '… in Paying (1-3)',
      '3|Call charge.',
    ]);
  });

  it('can be cited as lines of its file, and the search as a whole', async () => {
    const { artifacts } = await new Scratch(files).run('deep_search_files', {
      query: 'charge(1',
      glob: null,
    });
    expect(artifacts).toMatchObject([
      {
        kind: 'search',
        search: { query: 'charge(1', path: '.' },
        in_passing: true,
        text: expect.stringContaining('api.py:5: charge(1)'),
      },
      {
        kind: 'file',
        path: 'api.py',
        start_line: 4,
        end_line: 6,
        in_passing: true,
      },
    ]);
  });
});

describe("a model's mistake", () => {
  it.each([
    ['bash', {}, /no tool "bash".*deep_read_file/],
    ['deep_search_files', { query: '' }, /missing or empty\s+→ at query/],
    ['deep_read_file', 'a.ts', /fields are path, symbol, start_line, end_line/],
    ['deep_read_file', { path: 'b.ts' }, /does not exist/],
    ['deep_read_file', { path: 'a.ts/b' }, /does not exist/],
    ['deep_read_file', { path: 'a\0' }, /does not exist/],
    ['deep_read_file', { path: '.' }, /is a folder/],
    ['deep_read_file', { path: '/no/such/place' }, /outside the workspace/],
    ['deep_read_file', { path: 'x'.repeat(50_000) }, /over 1024 characters/],
    ['deep_read_file', { path: 'a.ts', start_line: 9 }, /ends at line 2/],
    [
      'deep_read_file',
      { path: 'a.ts', start_line: 2, end_line: 1 },
      /before start_line/,
    ],
    ['deep_list_files', { glob: '[a' }, /unclosed character class/],
    [
      'deep_list_files',
      { glob: 'x'.repeat(200_000) },
      /at most 1000 characters/,
    ],
    ['deep_search_files', { query: '(a', regex: true }, /unclosed group/],
    ['deep_search_files', { query: '(?<=a)b', regex: true }, /look-around/],
    [
      'deep_search_files',
      { query: '\\w{9999}{9999}', regex: true },
      /size limit/,
    ],
    ['deep_search_files', { query: 'a\nb' }, /one line/],
    ['deep_search_files', { query: 'a\0' }, /NUL/],
  ])('comes back as advice: %s, %#', async (tool, input, advice) => {
    expect(await new Scratch({ 'a.ts': 'a\nb\n' }).run(tool, input)).toEqual({
      text: expect.stringMatching(advice),
      artifacts: [],
    });
  });
});
