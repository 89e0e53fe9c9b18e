import { FileIndex } from '@inquest/ranking';
import { afterEach, expect, it } from '@jest/globals';
import { pathToFileURL } from 'node:url';
import { setTimeout as sleep } from 'node:timers/promises';
import { Scratch } from '../test-bench';
import { FolderSync } from './folder-sync';
import { ReadAhead, readBackwards } from './read-ahead';

afterEach(Scratch.removeAll);

/** Exactly one message's worth of files that may be read. */
const hundred = () =>
  new Scratch({
    '.gitignore': 'z.log',
    'z.log': 'ignored',
    'z/.env': 'KEY=1',
    'z/image.png': '\0\0\0',
    ...Object.fromEntries(
      Array.from({ length: 98 }, (_, at) => [
        `${['', 'a/', 'a/b/', 'z/'][at % 4]}${at}.ts`,
        `word${at}`,
      ]),
    ),
  }).ref.path;

async function synced(root, options?) {
  const sync = new FolderSync(root, new FileIndex(), options);
  await sync.refresh();
  return sync.files;
}

it('reads what the first thread would, from the other end', async () => {
  const [root, posted] = [hundred(), []];
  readBackwards(
    { root, is_fixed: false },
    { postMessage: (files) => posted.push(...files) },
  );
  expect(posted).toHaveLength(100);
  expect(posted.toReversed()).toEqual(await synced(root));
});

it('hands its files over from the built program', async () => {
  const root = hundred();
  const program = pathToFileURL('dist/workspace-worker.js');
  const ahead = new ReadAhead(program, { root, is_fixed: false });
  const last = (await synced(root)).findLast(({ features }) => features);
  while (!ahead.take(last.path)) await sleep(20);
  expect([...ahead.take(last.path).features.ids]).toEqual([
    ...last.features.ids,
  ]);
});

it('is believed only about a file that has not changed since', async () => {
  const root = new Scratch({ 'a.ts': 'one', 'b.ts': 'two' }).ref.path;
  const [a, b] = await synced(root);
  const readEarly = (path) => ({ ...a, path, features: undefined });
  expect(await synced(root, { readEarly })).toEqual([
    { ...a, features: undefined },
    b,
  ]);
});
