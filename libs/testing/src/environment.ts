import { searchPath, type Environment } from '@inquest/local-stack';
import { existsSync, symlinkSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeFolder } from './scratch/scratch';

/** All that a tested process finds on its PATH, beside Node. A real agent CLI must never be. */
const PROGRAMS = ['sh', 'env', 'git', 'postgres', 'nats-server'];

let base: Environment | undefined;

/** An environment built from nothing, so that no key or login of this machine reaches a test. */
export function cleanEnvironment(extra: Environment = {}): Environment {
  base ??= {
    PATH: linkPrograms(),
    HOME: makeFolder('user'),
    TMPDIR: tmpdir(),
    LANG: 'C.UTF-8',
    // Where the servers were unpacked, if they are not installed.
    XDG_CACHE_HOME: process.env.XDG_CACHE_HOME || join(homedir(), '.cache'),
    INQUEST_HOME: makeFolder('home'),
  };
  return { ...base, ...extra };
}

function linkPrograms(): string {
  const bin = makeFolder('bin');
  symlinkSync(process.execPath, join(bin, 'node'));
  for (const name of PROGRAMS) {
    const path = searchPath(process.env)
      .map((folder) => join(folder, name))
      .find(existsSync);
    if (path) symlinkSync(path, join(bin, name));
  }
  return bin;
}
