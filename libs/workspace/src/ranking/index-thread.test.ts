import { afterEach, describe, expect, it } from '@jest/globals';
import { build } from 'esbuild';
import { symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Scratch } from '../test-bench';
import { IndexThread } from './index-thread';

afterEach(Scratch.removeAll);

describe('IndexThread', () => {
  it('ranks in its thread, fails when that stops, and starts another', async () => {
    const scratch = new Scratch({ 'a.ts': 'needle' });
    const outfile = join(scratch.root, 'worker.mjs');
    const thread = new IndexThread(pathToFileURL(outfile), { max_bytes: 0 });
    const request = { root: scratch.ref.path, query: 'needle', limit: 5 };
    await expect(thread.rank(request)).rejects.toThrow(
      'The index thread stopped',
    );

    symlinkSync(resolve('node_modules'), join(scratch.root, 'node_modules'));
    await build({
      entryPoints: ['libs/workspace/src/worker.ts'],
      outfile,
      bundle: true,
      format: 'esm',
      platform: 'node',
      packages: 'external',
      loader: { '.md': 'text' },
    });
    const { passages } = await thread.rank(request);
    expect(passages.map(({ text }) => text)).toEqual(['needle\n']);
    await thread.close();
  });
});
