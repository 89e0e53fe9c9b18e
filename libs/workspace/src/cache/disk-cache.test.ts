import { afterEach, describe, expect, it } from '@jest/globals';
import { existsSync, mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { Scratch } from '../test-bench';
import { DiskCache } from './disk-cache';

afterEach(Scratch.removeAll);

function setUp() {
  const scratch = new Scratch();
  const cache = new DiskCache({ folder: scratch.ref.path, max_bytes: 20 });
  const filled = [];
  const use = (key, work = async () => {}) =>
    cache.use(
      key,
      async (folder) => {
        filled.push(key);
        if (key === 'bad') throw new Error('no');
        return { folder, bytes: 10 };
      },
      work,
    );
  return {
    scratch,
    cache,
    filled,
    use,
    held: () => readdirSync(scratch.ref.path),
  };
}

describe('DiskCache', () => {
  it('fills a key once, and stays in its bound by dropping what was used longest ago', async () => {
    const { use, filled, held } = setUp();
    await Promise.all([use('a'), use('a')]);
    for (const key of 'bacab') await use(key);
    expect(filled.join('')).toBe('abcb');
    expect(held()).toHaveLength(2);
  });

  it('never drops what is in use', async () => {
    const { use } = setUp();
    await use('a', async ({ folder }) => {
      for (const key of 'bcd') await use(key);
      expect(existsSync(folder)).toBe(true);
    });
  });

  it('keeps nothing of a failure', async () => {
    const { use, filled, held } = setUp();
    await expect(use('bad')).rejects.toThrow('no');
    await expect(use('bad')).rejects.toThrow('no');
    expect([filled.length, held()]).toEqual([2, []]);
  });

  it('sweeps what a crash left, and nothing else', async () => {
    const { scratch, cache, held } = setUp();
    for (const name of ['inquest-cache-old', 'inquest-cache-new', 'other']) {
      mkdirSync(scratch.at(name));
      if (!name.endsWith('new')) utimesSync(scratch.at(name), 0, 0);
    }
    await cache.sweep();
    expect(held()).toEqual(['inquest-cache-new', 'other']);
  });
});
