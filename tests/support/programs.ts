import { searchPath } from '@inquest/local-stack';
import { CHECKOUT, cleanEnvironment } from '@inquest/testing';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

export function locate(program) {
  const path = searchPath(process.env)
    .map((folder) => join(folder, program))
    .find(existsSync);
  if (path) return path;
  throw new Error(`${program} is not on PATH. .ci/system-tools installs it.`);
}

/** Runs a program in the checkout, with none of this machine's settings. Throws if it fails. */
export const output = (program, ...args) =>
  execFileSync(locate(program), args, {
    cwd: CHECKOUT,
    env: cleanEnvironment(),
    encoding: 'utf8',
  });
