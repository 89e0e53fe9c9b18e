import type {
  Citation,
  CommittedLines,
  TracedCitation,
  WorkspaceRef,
} from '@inquest/contracts';
import { commitUrl, linesUrl } from './git-url';
import { isCommitPath, withoutCommit } from './names';
import { holderOf, repositoriesOf } from './repositories';

/** A citation of more of a diff than this is clearer as it is. */
const MAX_PARTS = 8;

/**
 * A citation as readers get it: with its real path, its commit, and a link if the host has those
 * lines. A hunk becomes the lines of its files, so one that replaces a line becomes two citations.
 */
export function asReported(
  { provenance = {}, ...citation }: TracedCitation,
  workspace: WorkspaceRef,
): Citation[] {
  const { parts = [], pushed_as, pushed = [], last_change } = provenance;
  const repositories = repositoriesOf(workspace);
  const urlOf = (lines: CommittedLines) => {
    const holder = holderOf(repositories, lines.path);
    const { git_url, checkout, prefix = '' } = holder ?? {};
    const isPushed = lines === pushed_as || pushed.includes(lines.commit);
    const address = git_url ?? (isPushed && checkout?.remote?.git_url);
    if (!address) return undefined;
    if (isCommitPath(lines.path)) return commitUrl(address, lines.commit);
    const path = (checkout?.subfolder ?? '') + lines.path.slice(prefix.length);
    return linesUrl(address, { ...lines, path });
  };
  const at = (lines: Citation & CommittedLines): Citation => ({
    ...lines,
    kind: 'commit',
    url: urlOf(lines),
    last_change,
  });

  if (parts.length > 0 && parts.length <= MAX_PARTS)
    return parts.map((part) => at({ ...citation, ...part, anchor: undefined }));
  const { kind, path, commit } = citation;
  if (kind === 'commit' && commit)
    return [at({ ...citation, commit, path: withoutCommit(path) })];
  if (kind !== 'file') return [citation];
  const pinned = holderOf(repositories, path)?.commit;
  if (pinned) return [at({ ...citation, commit: pinned })];
  const isInPlace =
    pushed_as?.path === path && pushed_as.start_line === citation.start_line;
  return [
    {
      ...citation,
      ...(isInPlace && { commit: pushed_as.commit }),
      ...(pushed_as && { url: urlOf(pushed_as) }),
      ...(last_change && { last_change }),
    },
  ];
}
