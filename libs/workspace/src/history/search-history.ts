import { Refused, type HistoryResults } from '@inquest/contracts';
import type { Repository } from '../git/repository';
import { checked } from '../search/ripgrep';
import { aroundMatch } from '../search/run-search';
import { Misuse } from '../sources/misuse';
import { findCommits } from './find-commits';
import { askHistory } from './history-source';

const HITS_A_COMMIT = 10;

const newestFirst = (a: { date: string }, b: { date: string }) =>
  Date.parse(b.date) - Date.parse(a.date);

/** For people: the commits that changed how often a file holds the text, as `git log -S` finds them. */
export async function searchHistory(
  repositories: Repository[],
  written: string,
  limit: number,
): Promise<HistoryResults> {
  try {
    const text = checked(written);
    const sought = {
      pickaxe: [`-S${text}`],
      pattern: ['--fixed-strings', '--regexp', text],
    };
    const inGit = repositories.filter(({ withHistory }) => withHistory);
    const found = await Promise.all(
      (inGit.length > 0 ? inGit : repositories).map((repository) =>
        askHistory(repository, (history) =>
          findCommits(history, { range: 'HEAD', path: '.', sought, limit }),
        ),
      ),
    );
    const all = found
      .flatMap(({ items }) => items)
      .map(({ commit: { id, date, author, subject }, hits }) => ({
        commit: id,
        date,
        author,
        subject,
        lines: hits
          .slice(0, HITS_A_COMMIT)
          .map(({ change = 'added', path, line, match }) => ({
            change,
            path,
            line,
            text: aroundMatch(match).marked,
          })),
      }));
    const isCut = all.length > limit || found.some(({ older }) => older);
    return {
      results: all.sort(newestFirst).slice(0, limit),
      caveats: [
        ...(isCut
          ? [
              `Stopped early, at the limit of ${limit}. There are older commits.`,
            ]
          : []),
        ...found.flatMap(({ caveats }) => caveats),
      ],
    };
  } catch (error) {
    if (!(error instanceof Misuse)) throw error;
    const { message } = error;
    throw new Refused({ code: 'invalid_input', field: 'history', message });
  }
}
