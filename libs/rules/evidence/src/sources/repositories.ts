import type { RepositoryRef, WorkspaceRef } from '@inquest/contracts';
import { workspaceName } from './git-url';
import { REPOS_FOLDER } from './names';

/** `prefix` is what its paths start with: nothing for the first, else `@repos/NAME/`. */
export type Placed = RepositoryRef & { prefix: string };

export const repositoriesOf = (workspace: WorkspaceRef): Placed[] => [
  { ...workspace, prefix: '' },
  ...(workspace.more ?? []).map((repository) => ({
    ...repository,
    prefix: `${REPOS_FOLDER}/${repository.name}/`,
  })),
];

/** Of repositories in the order of `repositoriesOf`, the one that a path is in. */
export const holderOf = <Repository extends { prefix: string }>(
  repositories: Repository[],
  path: string,
): Repository | undefined =>
  repositories.findLast(({ prefix }) => `${path}/`.startsWith(prefix));

export const hasHistory = (workspace: WorkspaceRef): boolean =>
  repositoriesOf(workspace).some(({ commit, checkout }) => commit ?? checkout);

/** The last part of its path or address, as one plain word. */
export const repositoryName = (repository: RepositoryRef): string =>
  (workspaceName(repository).split(/[/\\]/).at(-1) ?? '')
    .replace(/\.git$/, '')
    .replace(/[^\p{L}\p{N}._-]+/gu, '-')
    .replace(/^\.*$/, 'repo');

/** Each further repository once, under a name of its own. A second `api` becomes `api-2`. */
export function withMore(
  first: WorkspaceRef,
  further: RepositoryRef[],
): WorkspaceRef {
  const more: NonNullable<WorkspaceRef['more']> = [];
  for (const repository of further) {
    if ([first, ...more].some(({ id }) => id === repository.id)) continue;
    const own = repositoryName(repository);
    let name = own;
    for (let copy = 2; more.some((it) => it.name === name); copy++)
      name = `${own}-${copy}`;
    more.push({ ...repository, name });
  }
  return more.length > 0 ? { ...first, more } : first;
}
