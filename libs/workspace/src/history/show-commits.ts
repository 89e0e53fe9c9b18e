import type { FileSearch, ToolResult } from '@inquest/contracts';
import {
  COMMITS_FOLDER,
  fileAt,
  fileBefore,
  type Commit,
} from '@inquest/rules/evidence';
import { escapeRegExp } from '@inquest/text';
import type { Repository } from '../git/repository';
import { checked } from '../search/ripgrep';
import { aroundMatch, patternOf } from '../search/run-search';
import { Misuse } from '../sources/misuse';
import { toArtifact } from '../sources/named-text';
import type { ToolContext } from '../tools/tool';
import { committedText, mention } from './commit-texts';
import {
  findCommits,
  type FoundCommits,
  type Hit,
  type Sought,
} from './find-commits';
import { askHistory } from './history-source';

const MAX_LISTED = 20;
const MAX_FOUND = 12;
const HITS_A_COMMIT = 4;

/** The commits that touched a path, or a line with a text in it. Every line of the result can be cited. */
export async function showCommits(
  { sources, signal }: ToolContext,
  range: string,
  path: string,
  search?: FileSearch,
): Promise<ToolResult> {
  const sought = search && soughtBy(search);
  const limit = sought ? MAX_FOUND : MAX_LISTED;
  const find = (repository: Repository, share: number) =>
    askHistory(repository, (history) => {
      const own = path.slice(repository.prefix.length) || '.';
      if (history.isWithheld(own))
        throw new Misuse(
          `${path} is ignored, or may hold credentials, so its history is not shown.`,
        );
      return findCommits(history.until(signal), {
        range,
        path: own === COMMITS_FOLDER ? '.' : own,
        sought,
        limit: Math.ceil(limit / share),
      });
    });
  const repositories =
    path === '.' ? sources.repositories : [sources.repositoryOf(path)];
  const found = await Promise.all(
    repositories.map((repository) =>
      find(repository, Math.min(2, repositories.length)).catch(
        (error: unknown): FoundCommits => {
          // A ref of one repository need not be in the others.
          if (repositories.length === 1 || !(error instanceof Misuse))
            throw error;
          return { items: [], caveats: [error.message] };
        },
      ),
    ),
  );
  const shown = found
    .flatMap(({ items }) => items)
    .flatMap(({ commit, hits }) => [
      mention(commit),
      ...hits.slice(0, HITS_A_COMMIT).map((hit) => showHit(commit, hit)),
      ...(hits.length > HITS_A_COMMIT
        ? [{ line: ' and more', artifact: [] }]
        : []),
    ]);
  return {
    text: [
      ...(shown.length > 0
        ? shown.map(({ line }) => line)
        : ['No commits found.']),
      ...found.flatMap(({ older, caveats }, index) => {
        const prefix = repositories[index]?.prefix;
        const where = path === '.' && prefix ? ` and path to ${prefix}` : '';
        return older
          ? [`For older ones, set commits to ${older}${where}`, ...caveats]
          : caveats;
      }),
    ].join('\n'),
    artifacts: shown.flatMap(({ artifact }) => artifact),
  };
}

/** A commit counts if it changed any line that matches, so a setting's name finds each new value. */
function soughtBy(search: FileSearch): Sought {
  const query = checked(search.query);
  // git knows POSIX's patterns, which lack these two of ripgrep's.
  const posix = search.regex
    ? query.replaceAll('\\d', '[0-9]').replaceAll('(?:', '(')
    : escapeRegExp(query);
  const anyCase = query === query.toLowerCase() ? ['--regexp-ignore-case'] : [];
  return { pickaxe: [`-G${posix}`, ...anyCase], pattern: patternOf(search) };
}

function showHit({ id }: Commit, { change, path, commit, line, match }: Hit) {
  const name = (change === 'added' ? fileAt : fileBefore)(path, id);
  const { part, marked } = aroundMatch(match);
  return {
    line: ` ${change} ${name}:${line} ${marked.trim()}`,
    artifact: toArtifact(
      committedText(name, commit, []),
      { start_line: line, end_line: line },
      { text: `${part}\n`, in_passing: true },
    ),
  };
}
