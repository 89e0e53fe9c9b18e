import type { Citation, Report, WorkspaceRef } from '@inquest/contracts';
import {
  citationsOf,
  isCommitPath,
  placeOf,
  repositoriesOf,
  repositoryName,
  shortCommit,
} from '@inquest/rules/evidence';
import { abridge, codeSpan, escapeMarkdown } from '@inquest/text';

const MAX_LINKS = 30;

/** Nothing if git knows none of them. */
export function repositoriesRead(
  workspace: WorkspaceRef,
): Report['repositories'] {
  const read = repositoriesOf(workspace).flatMap((repository) => {
    const { prefix, commit: pinned, checkout, git_url } = repository;
    const commit = pinned ?? checkout?.head;
    if (!commit) return [];
    return {
      name: prefix.slice(0, -1) || repositoryName(repository),
      git_url: git_url ?? checkout?.remote?.git_url,
      commit,
      is_dirty: !pinned && checkout?.is_dirty === true,
    };
  });
  return read.length > 0 ? read : undefined;
}

/** A line before a change and after it may have the same place. */
export const atCommit = ({ kind, path, commit }: Citation): string =>
  kind === 'commit' && commit && !isCommitPath(path)
    ? ` at ${codeSpan(shortCommit(commit))}`
    : '';

/** What a reader without the checkout needs: the commits that were read, and each link that `shown` lacks. */
export function sourceLines(
  report: Pick<Report, 'repositories' | 'claims'>,
  shown: string,
): string[] {
  const read = (report.repositories ?? []).map(
    ({ name, git_url, commit, is_dirty }) =>
      `${codeSpan(name)}${git_url ? ` (${codeSpan(git_url)})` : ''} at commit ${codeSpan(commit)}${is_dirty ? ', dirty: it had uncommitted changes' : ''}`,
  );
  const links = citationsOf(report)
    .filter(({ url }) => url && !shown.includes(`(<${url}>)`))
    .map(
      (citation) =>
        `[${codeSpan(placeOf(citation))}](<${citation.url}>)${provenanceOf(citation)}`,
    );
  return [...read, ...[...new Set(links)].slice(0, MAX_LINKS)];
}

export function provenanceOf(citation: Citation): string {
  const { last_change } = citation;
  if (!last_change) return atCommit(citation);
  const { commit, date, subject } = last_change;
  return `, last changed in ${codeSpan(shortCommit(commit))} (${date.slice(0, 10)}, ${escapeMarkdown(abridge(subject, 60))})`;
}
