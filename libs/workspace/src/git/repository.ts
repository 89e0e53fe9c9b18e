import type { Placed } from '@inquest/rules/evidence';
import { Tree } from '../files/tree';
import type { Git } from './git';
import { History } from './history';
import type { Local } from './local';
import type { Remote } from './remote';

/** Lends something for as long as the work lasts. */
export type Opener<Opened> = <Result>(
  work: (opened: Opened) => Promise<Result>,
) => Promise<Result>;

/** One of a run's folders or repositories, open for one operation. */
export interface Repository extends Placed {
  tree: Tree;
  /** Missing where git keeps no history. For a git URL, the first use clones it. */
  withHistory?: Opener<History>;
}

export function withAll<Opened, Result>(
  [first, ...rest]: Opener<Opened>[],
  work: (all: Opened[]) => Promise<Result>,
): Promise<Result> {
  if (!first) return work([]);
  return first((one) => withAll(rest, (others) => work([one, ...others])));
}

export const openFolder =
  (placed: Placed, local: Local): Opener<Repository> =>
  (work) => {
    const { prefix, commit: pinned } = placed;
    const name = local.folder;
    const open = (tree: Tree) =>
      work({
        ...placed,
        tree,
        withHistory: tree.gitFolder
          ? async (use) =>
              use(
                new History({
                  git: await local.git(),
                  tree,
                  prefix,
                  name,
                  pinned,
                }),
              )
          : undefined,
      });
    return pinned
      ? local.withCheckout(pinned, (root) => open(new Tree(root)))
      : open(new Tree(name));
  };

/** Outside a run, no commit is pinned, and a repository is read at its default branch. */
export const openRemote =
  (placed: Placed, remote: Remote): Opener<Repository> =>
  async (work) => {
    const commit = placed.commit ?? (await remote.resolve());
    return remote.withCheckout(commit, (root) => {
      const repository = { ...placed, commit, tree: new Tree(root) };
      return work({
        ...repository,
        withHistory: (use) =>
          remote.withClone(commit, (git) =>
            use(new History(inClone(git, repository, remote))),
          ),
      });
    });
  };

/** For the diffs of one range, which are not worth a whole clone. */
export const openCommits =
  (repository: Repository, remote: Remote): Opener<History> =>
  (work) =>
    remote.withCommits(async (git) => {
      await remote.find(git, repository.commit ?? 'HEAD');
      return work(
        new History({
          ...inClone(git, repository, remote),
          find: (ref) => remote.find(git, ref),
          prefetch: (revisions) => remote.fetchChanged(git, revisions),
        }),
      );
    });

const inClone = (
  git: Git,
  { tree, prefix, commit }: Repository,
  { url }: Remote,
) => ({
  git,
  tree,
  prefix,
  name: url,
  pinned: commit,
});
