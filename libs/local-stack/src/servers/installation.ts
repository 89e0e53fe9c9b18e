import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { listFolder } from '../home/files';
import { userPath, type Environment } from '../home/paths';
import { outputOf } from '../processes/output';
import { isRoot, SYSTEM_FOLDER, type Account } from './account';
import type { ServerKind } from './catalog';

/** A copy of a server that has been seen to run. */
export interface Installation {
  path: string;
  version: string;
  /** The whole environment to run it with. */
  env: Environment;
}

export interface Need {
  kind: ServerKind;
  env: Environment;
  /** Who will run it, if not this user. */
  account?: Account;
  /** The only major version that will do, because data in its format exists. */
  major?: number;
}

/** An installed copy, else one unpacked earlier. */
export async function findInstallation(
  need: Need,
): Promise<Installation | undefined> {
  const { kind, env } = need;
  const installed = [...searchPath(env), ...kind.folders('/')];
  const places = [
    ...installed.map((folder) => ({ folder, libraries: env.LD_LIBRARY_PATH })),
    ...listFolder(cacheFolder(env))
      .filter((root) => !root.includes('/.draft-'))
      .flatMap((root) =>
        kind
          .folders(root)
          .map((folder) => ({ folder, libraries: libraryPath(root) })),
      ),
  ];
  for (const { folder, libraries } of places) {
    const found = await tryOut(need, join(folder, kind.program), libraries);
    if (found) return found;
  }
  return undefined;
}

export function searchPath(env: Environment): string[] {
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder));
}

export function cacheFolder(env: Environment): string {
  if (isRoot()) return join(SYSTEM_FOLDER, 'servers');
  const cache = userPath(env.XDG_CACHE_HOME || '~/.cache', env);
  return join(cache, 'inquest', 'servers');
}

async function tryOut(
  { kind, account, major: needed_major }: Need,
  candidate: string,
  libraries: string | undefined,
): Promise<Installation | undefined> {
  if (!existsSync(candidate)) return undefined;
  const path = realpathSync(candidate);
  const beside = (name: string) => existsSync(join(dirname(path), name));
  if (!kind.companions.every(beside)) return undefined;

  const env = {
    PATH: '/usr/bin:/bin',
    LC_ALL: 'C',
    LD_LIBRARY_PATH: libraries,
  };
  const banner = await outputOf(path, ['--version'], { ...account, env }).catch(
    () => '',
  );
  const version = /\d+(\.\d+)+/.exec(banner)?.[0] ?? '0';
  const [major = 0, minor = 0] = version.split('.').map(Number);
  const recent = (major - kind.oldest[0] || minor - kind.oldest[1]) >= 0;
  const fits = recent && major === (needed_major ?? major);
  return fits ? { path, version, env } : undefined;
}

function libraryPath(root: string): string {
  return ['usr/lib', 'lib']
    .flatMap((parent) => listFolder(join(root, parent)))
    .filter((folder) => /-linux-gnu\w*$/.test(folder))
    .join(delimiter);
}
