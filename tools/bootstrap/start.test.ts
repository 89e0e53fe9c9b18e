import {
  CHECKOUT,
  cleanEnvironment,
  makeFolder,
  makeWorkspace,
} from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { execFile } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const MAIN = 'apps/cli/src/main.ts';

/** A checkout with the real bootstrap and build around a command of one line. */
function checkout(main) {
  const root = makeWorkspace({
    'package.json': '{"name":"shop","version":"1.0.0","type":"module"}',
    'package-lock.json': '{"packages":{}}',
    'libs/lazy.ts': 'export default "first";',
    [MAIN]: main,
  });
  for (const path of ['tools/bootstrap', 'tools/build', '.swcrc']) {
    cpSync(join(CHECKOUT, path), join(root, path), { recursive: true });
  }
  symlinkSync(join(CHECKOUT, 'node_modules'), join(root, 'node_modules'));
  return root;
}

function start(root, args = [], INIT_CWD = root) {
  const options = { cwd: root, env: cleanEnvironment({ INIT_CWD }) };
  return new Promise((resolve) =>
    execFile(
      'node',
      ['tools/bootstrap/start.mjs', ...args],
      options,
      (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

const buildOf = (root) =>
  JSON.parse(readFileSync(join(root, 'dist/build.json'), 'utf8'));

it('builds once for commands that start together, and runs them where they were typed', async () => {
  const root = checkout(
    'console.log(process.cwd(), process.argv[2]); process.exitCode = 3;',
  );
  const typed_in = makeFolder();
  const results = await Promise.all(
    [1, 2, 3].map(() => start(root, ['two words'], typed_in)),
  );
  for (const result of results) {
    expect(result).toMatchObject({
      code: 3,
      stdout: `${typed_in} two words\n`,
    });
  }
  expect(results.map(({ stderr }) => stderr).join('')).toBe('Building…\n');
});

it('rebuilds for a changed source, and keeps the chunks that an older process may load', async () => {
  const root = checkout(
    'console.log((await import("../../../libs/lazy")).default);',
  );
  expect((await start(root)).stdout).toBe('first\n');
  const old = buildOf(root);
  const old_chunk = old.files.find((name) => /^lazy-.*\.js$/.test(name));

  writeFileSync(join(root, 'libs/lazy.ts'), 'export default "second";');
  expect((await start(root)).stdout).toBe('second\n');
  expect(buildOf(root).id).not.toBe(old.id);
  expect(readFileSync(join(root, 'dist', old_chunk), 'utf8')).toContain(
    'first',
  );
  const kept = readFileSync(join(root, 'dist/.npmignore'), 'utf8');
  expect(kept).toContain('!/lazy-');
  expect(kept).not.toContain(old_chunk);
});

it('names the source line of a crash', async () => {
  const root = checkout(
    [
      'import { showSourceLinesOnCrash } from "../../../libs/source-lines";',
      'interface Erased {}',
      'showSourceLinesOnCrash();',
      'await import("../../../libs/lazy");',
    ].join('\n'),
  );
  cpSync(
    join(CHECKOUT, 'libs/stack-traces/src/source-lines.ts'),
    join(root, 'libs/source-lines.ts'),
  );
  writeFileSync(
    join(root, 'libs/lazy.ts'),
    'type Erased = 1;\n\nthrow new Error("broken");',
  );
  const { code, stderr } = await start(root);
  expect(code).toBe(1);
  expect(stderr).toMatch(/Error: broken\n +at libs\/lazy\.ts:3:7\n/);
});

it('does not run an old build when the new one fails', async () => {
  const root = checkout('console.log("old");');
  await start(root);
  writeFileSync(join(root, MAIN), 'import "./missing";');
  expect(await start(root)).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('./missing'),
  });
});
