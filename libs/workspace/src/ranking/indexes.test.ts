import { afterEach, describe, expect, it, jest } from '@jest/globals';
import {
  cpSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { Tree } from '../files/tree';
import { Scratch } from '../test-bench';
import { Indexes } from './indexes';
import { MAX_AWAITED_FILES, SAVE_AFTER_FILES } from './workspace-index';

afterEach(async () => {
  jest.restoreAllMocks();
  await Scratch.removeAll();
});

const fillers = (count, text = 'hay') =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`fill/${at}.txt`, text]),
  );

/** The files that a query finds, and how many others were read for it. */
async function ask(indexes, request) {
  const read = jest.spyOn(Tree.prototype, 'read').mockClear();
  const { passages } = await indexes.rank({
    query: 'needle',
    limit: 5,
    ...request,
  });
  const found = passages.map(({ path }) => path).sort();
  const others = read.mock.calls.filter(([path]) => !found.includes(path));
  return { found, read: others.length };
}

describe('an index on the disk', () => {
  function workspace(files = {}) {
    const scratch = new Scratch({
      'a.ts': 'needle',
      ...fillers(SAVE_AFTER_FILES),
      ...files,
    });
    const folder = join(scratch.root, 'indexes');
    const restart = async (request = {}, saving = {}) => {
      const indexes = new Indexes({
        max_bytes: Infinity,
        saving: { folder, max_bytes: Infinity, version: '1', ...saving },
      });
      const result = await ask(indexes, { root: scratch.ref.path, ...request });
      await indexes.close();
      return result;
    };
    const saved = () => readdirSync(folder).map((name) => join(folder, name));
    return { scratch, restart, saved };
  }
  const COLD = { found: ['a.ts'], read: SAVE_AFTER_FILES };
  const WARM = { found: ['a.ts'], read: 0 };

  it('spares the next process the files that have not changed', async () => {
    const { scratch, restart } = workspace();
    expect(await restart()).toEqual(COLD);
    expect(await restart()).toEqual(WARM);
    scratch.write({ 'a.ts': 'thread', 'b.ts': 'needle' });
    expect(await restart()).toEqual({ found: ['b.ts'], read: 1 });
  });

  it('does not bring back a file that has been ignored since', async () => {
    const { scratch, restart } = workspace();
    await restart();
    scratch.write({ '.gitignore': 'a.ts' });
    expect((await restart()).found).toEqual([]);
  });

  it('serves another copy of the same commit', async () => {
    const { scratch, restart } = workspace();
    const root = join(scratch.root, 'copy');
    await restart({ fixed_as: 'shop@1' });
    cpSync(scratch.ref.path, root, { recursive: true });
    expect(await restart({ root, fixed_as: 'shop@1' })).toEqual(WARM);
    expect(await restart({ root, fixed_as: 'shop@2' })).toEqual(COLD);
  });

  it.each([
    ['cut short', (file) => truncateSync(file, statSync(file).size - 1)],
    ['empty', (file) => truncateSync(file)],
    ['text', (file) => writeFileSync(file, 'not an index at all')],
    [
      'wrong by one bit',
      (file) => {
        const bytes = readFileSync(file);
        bytes[bytes.length >> 1] ^= 1;
        writeFileSync(file, bytes);
      },
    ],
  ])('is built again when it is %s', async (_, damage) => {
    const { restart, saved } = workspace();
    await restart();
    saved().forEach((file) => damage(file));
    expect(await restart()).toEqual(COLD);
    expect(await restart()).toEqual(WARM);
  });

  it('is built again by another version', async () => {
    const { restart } = workspace();
    await restart();
    expect(await restart({}, { version: '2' })).toEqual(COLD);
  });

  it('holds no word of any file, and nothing of a secret', async () => {
    const secret = 'Zq8vXw3kTr5mNp7y';
    const { restart, saved } = workspace({ 'b.ts': `password = "${secret}"` });
    await restart();
    const [file] = saved();
    expect(readFileSync(file, 'latin1')).not.toMatch(/needl|passw|zq8v/i);
    expect(statSync(file).mode & 0o077).toBe(0);
    expect((await restart({ query: secret })).found).toEqual([]);
  });

  it('goes when newer ones need its room', async () => {
    const { restart, saved } = workspace();
    await restart({ fixed_as: 'shop@1' });
    const [first] = saved();
    const max_bytes = 1.5 * statSync(first).size;
    await restart({ fixed_as: 'shop@2' }, { max_bytes });
    expect(saved()).toEqual([expect.not.stringContaining(first)]);
  });

  it('is done without where it cannot be written', async () => {
    const { scratch, restart } = workspace();
    expect(await restart({}, { folder: scratch.at('a.ts/x') })).toEqual(COLD);
  });
});

describe('the indexes in memory', () => {
  it('leave by size, not by number', async () => {
    const indexes = new Indexes({ max_bytes: 2 ** 21 });
    const tree = (files) => ({ root: new Scratch(fillers(files)).ref.path });
    const large = tree(1000);
    await ask(indexes, large);
    for (let at = 0; at < 12; at++) await ask(indexes, tree(1));
    expect((await ask(indexes, large)).read).toBe(0);
    await ask(indexes, tree(1900));
    expect((await ask(indexes, large)).read).toBe(1000);
    await indexes.close();
  });
});

describe('a cold index', () => {
  it('holds up only those who cannot search, once it proves large', async () => {
    const scratch = new Scratch({ 'a.ts': 'needle' });
    const handOver = (can_search) =>
      scratch.workspaces.handOver(scratch.ref, 'needle', 5, { can_search });
    expect((await handOver(true)).artifacts).toHaveLength(1);

    scratch.write(fillers(MAX_AWAITED_FILES + 1000, ''));
    const early = await handOver(true);
    expect(early.artifacts).toEqual([]);
    expect(early.map).toContain('is being built');
    expect((await handOver(false)).artifacts).toHaveLength(1);
    expect((await handOver(true)).artifacts).toHaveLength(1);
  });
});
