// Writes the typed client's declarations to types/, for the package.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { ROOT } from './freshness.mjs';

const TYPES = join(ROOT, 'types');
const CONTRACTS = join(TYPES, 'contracts/src/index');

rmSync(TYPES, { recursive: true, force: true });
execFileSync(
  process.execPath,
  ['node_modules/typescript/bin/tsc', '-p', 'tools/build/tsconfig.types.json'],
  {
    cwd: ROOT,
    stdio: ['ignore', process.stderr, process.stderr],
  },
);

// Users' compilers know neither this workspace's aliases nor imports without an extension.
for (const name of readdirSync(TYPES, { recursive: true })) {
  if (!name.endsWith('.d.ts')) continue;
  const file = join(TYPES, name);
  const declarations = readFileSync(file, 'utf8')
    .replaceAll('@inquest/contracts', `./${relative(dirname(file), CONTRACTS)}`)
    .replace(/(?<=(?:from |import\()['"])\.[^'"]*/g, (path) =>
      path.endsWith('.') ? `${path}/index.js` : `${path}.js`,
    );
  writeFileSync(file, declarations);
}
