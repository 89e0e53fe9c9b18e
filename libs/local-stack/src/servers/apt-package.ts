import { existsSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { listFolder } from '../home/files';
import { outputOf } from '../processes/output';
import { isRoot, systemFolder } from './account';
import { cacheFolder, type Need } from './installation';

/** Most of PostgreSQL's dependencies by size serve its JIT compiler, which stays off, or Perl scripts. */
const UNUSED_LIBRARIES = /^lib(llvm|z3)|perl/;

/** Unpacks a Debian or Ubuntu package into the cache. It needs no privilege and changes nothing else. */
export async function unpack({ kind, env, major }: Need): Promise<void> {
  const cache = cacheFolder(env);
  if (isRoot()) systemFolder(basename(cache));
  await mkdir(cache, { recursive: true });
  const draft = await mkdtemp(join(cache, '.draft-'));
  const run = (command: string, ...args: string[]) =>
    outputOf(command, args, { cwd: draft, env: { ...env, LC_ALL: 'C' } });
  const apt = (command: string, ...args: string[]) =>
    run(
      command,
      ...['-o', `Dir::State::lists=${draft}/lists`],
      ...['-o', `Dir::Cache=${draft}/cache`],
      ...args,
    );

  try {
    await mkdir(join(draft, 'lists/partial'), { recursive: true });
    await mkdir(join(draft, 'cache/archives/partial'), { recursive: true });
    // One unreachable source fails the update, yet the others may have the package.
    const update_error = await apt('apt-get', 'update').then(
      () => undefined,
      (error: Error) => error,
    );
    const packages = await packagesFor(kind.apt_package, major, apt).catch(
      (error: Error) => Promise.reject(update_error ?? error),
    );
    await apt('apt-get', 'download', ...packages);

    const root = join(draft, 'root');
    for (const file of listFolder(draft)) {
      if (file.endsWith('.deb')) await run('dpkg', '-x', file, root);
    }
    await chmod(root, 0o755);
    const target = join(cache, packages[0]);
    await rename(root, target).catch((error: unknown) => {
      // Another process may have finished first.
      if (!existsSync(target)) throw error;
    });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

/** The package that holds the server, then the libraries that it needs and the system lacks. */
async function packagesFor(
  name: string,
  major: number | undefined,
  apt: (command: string, ...args: string[]) => Promise<string>,
): Promise<[string, ...string[]]> {
  // `postgresql` is an empty package that depends on the release's version, such as `postgresql-15`.
  const depends = await apt('apt-cache', 'depends', name);
  const versioned = new RegExp(`Depends: (${name}-\\d+)$`, 'm').exec(depends);
  const server = major ? `${name}-${major}` : (versioned?.[1] ?? name);

  const plan = await apt(
    'apt-get',
    ...['install', '--simulate', '--no-install-recommends', server],
  );
  // An upgrade reads `Inst name [old] (new)` and is left out.
  const libraries = [...plan.matchAll(/^Inst (lib\S+) \(/gm)]
    .flatMap(([, library]) => library ?? [])
    .filter((library) => !UNUSED_LIBRARIES.test(library));
  return [server, ...libraries];
}
