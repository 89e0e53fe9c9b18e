import { Refused } from '@inquest/contracts';
import { COMMITS_PATH, DIFF_PATH } from '@inquest/rules/evidence';
import { isSecretPath } from '@inquest/secrets';
import { isDenied, type Tree } from '../files/tree';
import {
  commitOf,
  GitFailure,
  unknownRef,
  type Git,
  type GitConfig,
} from './git';
import type { Remote } from './remote';

/** A commit's first line can be cited alone. */
const LOG_FORMAT = 'commit %H %cI %an: %s%n%w(0,4,4)%b';

export type SaveSource<Saved> = (
  name: string,
  content: AsyncIterable<Buffer>,
) => Promise<Saved>;

interface Range {
  git: Git;
  /** Judges which files may be shown. */
  tree: Tree;
  base: string;
  /** Without it, the working tree. */
  target?: string;
}

/** From a ref to the working tree of a folder. */
export async function saveLocalChanges<Saved>(
  plainGit: Git,
  tree: Tree,
  since: string,
  save: SaveSource<Saved>,
): Promise<Saved[]> {
  try {
    await plainGit.run('rev-parse', '--git-dir');
    const git = plainGit.with(await withoutFilters(plainGit));
    const base = await commitOf(git, since);
    if (!base) throw unknownRef('since', since, tree.root);
    return await saveRange({ git, tree, base }, save);
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    throw new Refused({
      code: 'invalid_input',
      field: 'since',
      message: `git cannot tell what changed in ${tree.root}: ${error.message}.`,
    });
  }
}

/** From a ref to the pinned commit, which is also what `HEAD` means here. */
export function saveRemoteChanges<Saved>(
  { remote, commit }: { remote: Remote; commit: string },
  tree: Tree,
  since: string,
  save: SaveSource<Saved>,
): Promise<Saved[]> {
  return remote.withHistory(async (git) => {
    await remote.find(git, commit);
    const base = await remote.find(
      git,
      since.replace(/^HEAD(?=$|[~^])/, commit),
    );
    if (!base) throw unknownRef('since', since, remote.url);
    return saveRange({ git, tree, base, target: commit }, save);
  });
}

async function saveRange<Saved>(range: Range, save: SaveSource<Saved>) {
  const { git, base, target = 'HEAD' } = range;
  const commits = git.stream(
    ...['log', `--format=${LOG_FORMAT}`, '--no-color', '--encoding=UTF-8'],
    ...['--name-status', '--no-renames', '--relative', '--full-history'],
    ...[`${base}..${target}`, '--', '.'],
  );
  return [
    await save(COMMITS_PATH, commits),
    await save(DIFF_PATH, diff(range)),
  ];
}

/** The plumbing commands, unlike `git diff`, run no diff driver and never write the index. */
async function* diff({
  git,
  tree,
  base,
  target,
}: Range): AsyncIterable<Buffer> {
  const compare = [
    ...(target ? ['diff-tree', '-r', base, target] : ['diff-index', base]),
    ...['--relative', '--ignore-submodules=dirty'],
  ];
  const paths = async (...args: string[]) =>
    (await git.run(...args, '-z')).split('\0').filter(Boolean);
  const withheld = (await paths(...compare, '--name-only'))
    .filter((path) => isWithheld(tree, path))
    .map((path) => `:(exclude,literal)${path}`);
  yield* git.stream(...compare, '--patch', '-M', '--', '.', ...withheld);
  if (target) return;
  for (const path of await paths('ls-files', '--others', '--exclude-standard'))
    if (!isWithheld(tree, path))
      yield Buffer.from(`New and not yet tracked: ${path}\n`);
}

/** A diff must not show what a read would refuse, or would have if the file were still there. */
function isWithheld(tree: Tree, path: string): boolean {
  const stats = tree.stat(path);
  return stats === 'missing'
    ? isSecretPath(path) || tree.ignores(path)
    : isDenied(stats);
}

/** Comparing a working tree would pipe its files through these. */
async function withoutFilters(git: Git): Promise<GitConfig> {
  const keys = await git.ask(
    'config',
    '--name-only',
    '--get-regexp',
    '^filter\\.',
  );
  return (keys ?? '')
    .split('\n')
    .filter(Boolean)
    .map((key) => [key, '']);
}
