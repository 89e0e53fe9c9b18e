import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../home/paths';
import { unpack } from './apt-package';
import {
  cacheFolder,
  findInstallation,
  searchPath,
  type Installation,
  type Need,
} from './installation';

export type Notify = (message: string) => void;

/** The installed server, else the system's own package unpacked, else an error with the command to run. */
export async function obtain(
  need: Need,
  notify: Notify,
): Promise<Installation> {
  const found = await findInstallation(need);
  if (found) return found;
  if (!canUnpack(need.env)) throw new Error(howToInstall(need));

  notify(
    `${need.kind.title} is not installed. Unpacking the system's package into ${cacheFolder(need.env)} (once).`,
  );
  try {
    await unpack(need);
  } catch (cause) {
    const reason = (cause as Error).message.trim();
    throw new Error(`Unpacking failed: ${reason}\n${howToInstall(need)}`, {
      cause,
    });
  }
  const unpacked = await findInstallation(need);
  if (unpacked) return unpacked;
  throw new Error(
    `The system's package is too old or does not run here. ${howToInstall(need)}`,
  );
}

export function canUnpack(env: Environment): boolean {
  return ['apt-get', 'dpkg'].every((program) => isOnPath(program, env));
}

export function howToInstall(need: Need): string {
  const { kind, major } = need;
  const version = major ?? `${kind.oldest.join('.')} or later`;
  const why = major ? ', which wrote its data' : '';
  return `The local stack needs ${kind.title} ${version}${why}. ${installStep(need)}`;
}

function installStep({ kind, env, major }: Need): string {
  if (process.platform === 'darwin' || isOnPath('brew', env)) {
    const formula = kind.brew_formula.replace(/\d+$/, (v) => `${major ?? v}`);
    return `Run: brew install ${formula}`;
  }
  if (existsSync('/etc/debian_version')) {
    return `Run: sudo apt-get install ${kind.apt_package}${major ? `-${major}` : ''}`;
  }
  return `Install it with your package manager, so that ${kind.program} is on PATH.`;
}

function isOnPath(program: string, env: Environment): boolean {
  return searchPath(env).some((folder) => existsSync(join(folder, program)));
}
