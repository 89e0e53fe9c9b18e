import {
  CHECKOUT,
  makeFolder,
  makeWorkspace,
  runCli,
  startStack,
} from '@inquest/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

/** As npm leaves it on a platform with no binary: DuckDB's JavaScript is there, and its optional package is not. */
function installWithoutBinary() {
  const root = makeFolder('installation');
  mkdirSync(join(root, 'node_modules'));
  for (const name of readdirSync(join(CHECKOUT, 'node_modules')))
    if (name !== '@duckdb')
      symlinkSync(
        join(CHECKOUT, 'node_modules', name),
        join(root, 'node_modules', name),
      );
  for (const path of [
    'package.json',
    'dist',
    'node_modules/@duckdb/node-api',
    'node_modules/@duckdb/node-bindings',
  ])
    cpSync(join(CHECKOUT, path), join(root, path), { recursive: true });
  return join(root, 'dist/host.js');
}

let stack;
beforeAll(async () => {
  stack = await startStack({ script: installWithoutBinary() });
});
afterAll(() => stack?.stop());

const inquest = (...args) =>
  runCli([...args, '--json', '--include=shop.log'], {
    cwd: makeWorkspace({
      'shop.log':
        '2026-01-05 13:59:00 INFO paid\n2026-01-05 14:00:01 ERROR card declined\n',
    }),
    env: { INQUEST_URL: stack.url, INQUEST_API_KEY: stack.api_key },
  });

describe('where DuckDB has no binary', () => {
  it('plan still cites the included file, and its report names the gap', async () => {
    const { stdout, code } = await inquest(
      'plan',
      'Why was a card declined?',
      '--model=offline',
    );
    expect(code).toBe(0);
    const { report } = JSON.parse(stdout);
    expect(report.claims.flatMap(({ citations }) => citations)).toContainEqual(
      expect.objectContaining({ path: '@included/shop.log' }),
    );
    expect(report.display_text).toContain('DuckDB could not be loaded');
  });

  it.each([[['query', 'FROM logs']], [['compare']]])(
    '%j is refused with the cause',
    async (args) => {
      const { stdout, code } = await inquest(...args);
      expect(code).not.toBe(0);
      expect(stdout).toContain('sql_unavailable');
    },
  );
});
