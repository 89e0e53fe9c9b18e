import { MIB } from '@inquest/contracts';
import { afterEach, describe, expect, it } from '@jest/globals';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { Scratch } from './test-bench';

afterEach(Scratch.removeAll);

const CANNOT_SHOW = 'So this cannot show that something is absent.';

describe('a phrase', () => {
  const line = 'deadlock in the invoice worker';
  const wide = (text) => Buffer.from(text, 'utf16le');
  it.each([
    ['colours', 'ok\n\x1b[1;31mdeadlock\x1b[0m in the invoice worker\n'],
    [
      'spelled colours',
      'ok\n\\u001b[31mdeadlock\\u001b[0m in the invoice worker\n',
    ],
    ['UTF-16 LE', wide(`\ufeffok\r\n${line}\r\n`)],
    ['UTF-16 BE', wide(`\ufeffok\r\n${line}\r\n`).swap16()],
    [
      'UTF-16 appended',
      Buffer.concat([Buffer.from('ok\n'), wide(`${line}\r\n`)]),
    ],
    ['NULs', `${'\0'.repeat(100_000)}ok\n\0\0${line}\n`],
  ])('is read, found and ranked through %s', async (_, content) => {
    const scratch = new Scratch({ 'test.log': content });
    expect((await scratch.read('test.log')).artifact.text).toBe(
      `ok\n${line}\n`,
    );
    expect(await scratch.grep('deadlock in')).toEqual([`test.log:2: ${line}`]);
    expect(await scratch.grep('^dead\\S+ in', { regex: true })).toHaveLength(1);
    expect(await scratch.ranked('deadlock')).toEqual(['test.log']);
  });

  it('is found whether its letters are composed or not', async () => {
    const scratch = new Scratch({ 'a.md': 'Café 결제'.normalize('NFD') });
    expect(await scratch.grep('café 결제')).toEqual([
      expect.stringMatching(/^a\.md:1/),
    ]);
  });
});

describe('what was skipped', () => {
  const submodule = (scratch) => {
    scratch.write({ '.gitmodules': '[submodule "a"]\n\tpath = libs/tax\n' });
    mkdirSync(scratch.at('libs/tax'), { recursive: true });
  };
  const sparse = (scratch) => {
    scratch.write({ 'tax/eu/rate.py': 'x', 'shop/a.py': 'x' });
    scratch.commit();
    scratch.git('sparse-checkout', 'set', 'shop');
  };
  const file = (path, content) => (scratch) =>
    scratch.write({ [path]: content });

  it.each([
    [
      'billing: a link, which is not followed',
      (it) => symlinkSync('..', it.at('billing')),
    ],
    ['libs/tax: not checked out', submodule],
    ['tax: not checked out', sparse],
    [
      'rates.csv: not checked out',
      file('rates.csv', 'version https://git-lfs.github.com/spec/v1\n'),
    ],
    [
      'a.ipynb: over the size limit of 1 MiB',
      file('a.ipynb', 'x'.repeat(MIB + 1)),
    ],
    [
      'all but the ASCII of a.c: not UTF-8',
      file('a.c', Buffer.from('/* \x8d\xdd\x8c\xc9 */', 'latin1')),
    ],
  ])('is named to agents and in a search: %s', async (what, make) => {
    const scratch = new Scratch();
    make(scratch);
    const remark = `Skipped ${what}.`;
    expect(await scratch.grep('在庫')).toEqual([
      remark,
      CANNOT_SHOW,
      'No matches.',
    ]);
    expect(await scratch.search('在庫')).toEqual({
      results: [],
      skipped: [remark],
    });
    expect(
      await scratch.workspaces.handOver(scratch.ref, '在庫', 4),
    ).toMatchObject({ map: remark, skipped: [remark] });
  });

  it('is named in a ranking only if asked about, when it is a huge page of documentation', async () => {
    const scratch = new Scratch({ 'docs/plugins.rst': 'x'.repeat(MIB + 1) });
    expect(await scratch.search('timeouts')).toEqual({ results: [] });
    expect((await scratch.search('list of plugins')).skipped).toEqual([
      'Skipped docs/plugins.rst: over the size limit of 1 MiB.',
    ]);
  });

  it('is not named where it cannot matter', async () => {
    const scratch = new Scratch({
      '.gitignore': 'node_modules\n',
      'src/a.py': 'x = "\ufffd"',
      'latin1.c': Buffer.from('café', 'latin1'),
      'logo.png': '\0\x01\x02',
      'data/big.sql': 'x'.repeat(MIB + 1),
    });
    symlinkSync('src', scratch.at('source'));
    symlinkSync('..', scratch.at('node_modules'));
    expect(await scratch.grep('größe', { path: 'src' })).toEqual([
      'No matches.',
    ]);
    expect((await scratch.search('vat')).skipped).toHaveLength(1);
    rmSync(scratch.at('data/big.sql'));
    expect(await scratch.grep('vat')).toEqual(['No matches.']);
    expect(await scratch.search('vat')).toEqual({ results: [] });
  });
});

describe('a long line', () => {
  const filler = '{"message":"request served"},'.repeat(2000);
  const line = `[${filler}{"error":"pool empty"},${filler}{"error":"ledger lock expired"}]`;

  it('gives each match with a column, from which it can be read', async () => {
    const scratch = new Scratch({ 'events.json': line });
    const { text, artifacts } = await scratch.run('deep_search_files', {
      query: '"error"',
    });
    expect(artifacts.slice(1).map(({ text }) => text)).toEqual([
      expect.stringContaining('pool empty'),
      expect.stringContaining('ledger lock expired'),
    ]);
    const column = Number([...text.matchAll(/\(column (\d+)\)/g)][1][1]);
    const { artifact } = await scratch.read('events.json', { column });
    expect(artifact.text).toBe(`${line.slice(column - 1)}\n`);
    expect(await scratch.grep('served')).toContain(
      'Long lines hold more matches. Use a longer query.',
    );
  });

  it('is read to its end by following the remarks', async () => {
    const whole = `a${'é😀'.repeat(20_000)}`;
    const scratch = new Scratch({ 'a.txt': whole });
    let read = '';
    for (let column = '1'; column;) {
      const { text, artifact } = await scratch.read('a.txt', { column });
      read += artifact.text.trimEnd();
      column = /with column (\d+)/.exec(text)?.[1];
    }
    expect(read === whole).toBe(true);
  });

  it('is ranked and handed over by the part that matches', async () => {
    const scratch = new Scratch({ 'events.json': line });
    const {
      artifacts: [part],
    } = await scratch.workspaces.handOver(scratch.ref, 'ledger lock', 4);
    expect(part).toMatchObject({ start_line: 1, end_line: 1 });
    expect(part.text).toMatch(/^.{0,1100}ledger lock expired"}]\n$/);
  });
});
