import { FileIndex } from '@inquest/ranking';
import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { Scratch } from '../test-bench';
import { FolderSync, WATCH_ABOVE_FILES } from './folder-sync';

afterEach(Scratch.removeAll);

describe.each([
  ['small', 0],
  ['watched', WATCH_ABOVE_FILES + 1],
])('the index of a %s tree', (_, fillers) => {
  it('follows edits, and reads only what changed', async () => {
    const scratch = new Scratch({ 'src/a.ts': 'a', 'src/deep/b.ts': 'b' });
    for (let at = 0; at < fillers; at++) scratch.write({ [`fill/${at}`]: '' });
    const index = new FileIndex();
    const sync = new FolderSync(scratch.ref.path, index);
    await sync.refresh();
    const set = jest.spyOn(index, 'set');
    const after = async (edit) => {
      await sync.refresh();
      expect(sync.watched.length > 0).toBe(fillers > 0);
      set.mockClear();
      // The worst moment for an edit: just after the event loop has polled.
      await stat(scratch.root);
      edit();
      // Only Linux reports a change at once.
      if (process.platform !== 'linux') await setTimeout(500);
      await sync.refresh();
      return {
        read: set.mock.calls.map(([path]) => path).sort(),
        held: index.paths.filter((path) => path.endsWith('.ts')).sort(),
      };
    };

    expect(await after(() => scratch.write({ 'src/a.ts': 'edited' }))).toEqual({
      read: ['src/a.ts'],
      held: ['src/a.ts', 'src/deep/b.ts'],
    });
    expect(await after(() => scratch.write({ '.gitignore': 'b.ts' }))).toEqual({
      read: ['.gitignore'],
      held: ['src/a.ts'],
    });
    expect((await after(() => rmSync(scratch.at('.gitignore')))).read).toEqual([
      'src/deep/b.ts',
    ]);
    const replaced = await after(() => {
      renameSync(scratch.at('src'), scratch.at('old'));
      mkdirSync(scratch.at('src/deep'), { recursive: true });
    });
    expect(replaced.held).toEqual(['old/a.ts', 'old/deep/b.ts']);
    expect(
      (await after(() => scratch.write({ 'src/deep/c.ts': 'c' }))).read,
    ).toEqual(['src/deep/c.ts']);
    expect(
      (await after(() => rmSync(scratch.at('old'), { recursive: true }))).held,
    ).toEqual(['src/deep/c.ts']);
    sync.close();
  });
});
