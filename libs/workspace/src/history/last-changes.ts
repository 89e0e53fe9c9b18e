import type { Artifact, ToolResult } from '@inquest/contracts';
import { isCommitPath, spansOf, withoutCommit } from '@inquest/rules/evidence';
import { blame, commitsIn, type BlamedLine } from '../git/blame';
import { Misuse } from '../sources/misuse';
import { remark, type ToolContext } from '../tools/tool';
import { mention } from './commit-texts';
import { HISTORY_SECONDS } from './find-commits';
import { askHistory } from './history-source';

const MAX_COMMITS = 20;

/** What was read, and after it the commits that last changed those lines. */
export async function withLastChanges(
  read: ToolResult,
  context: ToolContext,
): Promise<ToolResult> {
  const results = [read];
  if (read.artifacts.length === 0)
    results.push(remark('blame needs a symbol or a range.'));
  for (const artifact of read.artifacts.filter(
    ({ path }) => !isCommitPath(path),
  ))
    results.push(
      await lastChanges(artifact, context).catch((error: unknown) => {
        if (error instanceof Misuse) return remark(error.message);
        throw error;
      }),
    );
  return {
    text: results
      .map(({ text }) => text)
      .filter(Boolean)
      .join('\n'),
    artifacts: results.flatMap(({ artifacts }) => artifacts),
  };
}

function lastChanges(artifact: Artifact, { sources, signal }: ToolContext) {
  const repository = sources.repositoryOf(artifact.path);
  const whole = artifact.commit ? withoutCommit(artifact.path) : artifact.path;
  const at = artifact.commit ?? repository.commit;
  return askHistory(repository, async (history): Promise<ToolResult> => {
    const blamed = await blame(
      history.until(signal, AbortSignal.timeout(HISTORY_SECONDS * 1000)),
      whole.slice(repository.prefix.length),
      artifact,
      at ? [at] : [],
    );
    const commits = await commitsIn(history, blamed);
    const shown = commits.slice(0, MAX_COMMITS).map((commit) => ({
      ...mention(commit),
      lines: linesOf(blamed, commit.id),
    }));
    const edited = linesOf(blamed, undefined);
    return {
      text: [
        `Last changes of ${artifact.path}, newest first:`,
        ...(edited ? [`${edited}: not committed`] : []),
        ...shown.map(({ lines, line }) => `${lines}: ${line}`),
        ...(commits.length > shown.length
          ? ['The other lines are older.']
          : []),
        ...(await history.shallowCaveats()),
      ].join('\n'),
      artifacts: shown.map(({ artifact }) => artifact),
    };
  });
}

const linesOf = (blamed: BlamedLine[], id: string | undefined) =>
  spansOf(blamed.filter(({ commit }) => commit === id).map(({ line }) => line))
    .map(({ start_line, end_line }) =>
      end_line > start_line ? `${start_line}-${end_line}` : start_line,
    )
    .join(',');
