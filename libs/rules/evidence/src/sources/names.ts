import type { StoredSource } from '@inquest/contracts';

/** The folders in which agents see a run's sources, beside the workspace's own. */
export const INCLUDED_FOLDER = '@included';
export const CHANGES_FOLDER = '@changes';
export const LIVE_FOLDER = '@live';
/** The replies to what agents asked of live sources. */
export const ASKED_FOLDER = `${LIVE_FOLDER}/asked`;
export const SEARCHES_FOLDER = '@searches';
export const QUERIES_FOLDER = '@queries';
export const COMMITS_FOLDER = '@commits';
export const REPOS_FOLDER = '@repos';
export const COMMITS_PATH = `${CHANGES_FOLDER}/commits.log`;
export const DIFF_PATH = `${CHANGES_FOLDER}/changes.diff`;
export const UNCOMMITTED_PATH = `${CHANGES_FOLDER}/uncommitted.diff`;

export const shortCommit = (commit: string): string => commit.slice(0, 8);

/** A commit's message and diff. `prefix` is its repository's. */
export const commitPath = (prefix: string, commit: string): string =>
  `${prefix}${COMMITS_FOLDER}/${shortCommit(commit)}`;

export const fileAt = (path: string, commit: string): string =>
  `${path}@${shortCommit(commit)}`;

/** The file as it was just before the commit, in git's own notation. */
export const fileBefore = (path: string, commit: string): string =>
  `${fileAt(path, commit)}^`;

/** Undoes `fileAt` and `fileBefore`. */
export const withoutCommit = (path: string): string =>
  path.replace(/@[\da-f]{8}\^?$/, '');

export const isCommitPath = (path: string): boolean =>
  /^(?:@repos\/[^/]+\/)?@commits\//.test(path);

export const isUnder = (folder: string, path: string): boolean =>
  folder === '.' || `${path}/`.startsWith(`${folder}/`);

/** Executors lay these out on a disk, which may ignore case. */
export const collide = (a: string, b: string) =>
  isUnder(a.toLowerCase(), b.toLowerCase()) ||
  isUnder(b.toLowerCase(), a.toLowerCase());

/** Names each source by its path. A second `app.log` becomes `@included/2/app.log`. */
export function placeIncluded(sources: StoredSource[]): StoredSource[] {
  const placed: StoredSource[] = [];
  for (const source of sources) {
    let name = `${INCLUDED_FOLDER}/${source.name}`;
    for (let copy = 2; placed.some((it) => collide(it.name, name)); copy++)
      name = `${INCLUDED_FOLDER}/${copy}/${source.name}`;
    placed.push({ ...source, name });
  }
  return placed;
}
