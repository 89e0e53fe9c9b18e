import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../build/freshness.mjs';

/** No dependency needs its install script, and the project's own is the build, which comes next. */
const FLAGS = ['--include=dev', '--ignore-scripts', '--loglevel=error'];

/** The npm arguments that bring node_modules in line with the lock file, if it is not. */
export function installCommand() {
  // npm writes this record of what it installed when it has finished.
  const record = join(ROOT, 'node_modules/.package-lock.json');
  if (!existsSync(record)) return ['ci', ...FLAGS];
  const installed = packagesIn(record);
  const current = Object.entries(
    packagesIn(join(ROOT, 'package-lock.json')),
  ).every(([path, { version, optional }]) =>
    installed[path] ? installed[path].version === version : optional || !path,
  );
  // `npm ci` would first empty node_modules, under whatever is running from it.
  return current ? undefined : ['install', '--no-save', ...FLAGS];
}

function packagesIn(lock_file) {
  return JSON.parse(readFileSync(lock_file, 'utf8')).packages;
}
