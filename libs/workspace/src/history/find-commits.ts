import { codeFirst } from '@inquest/ranking';
import {
  commitLines,
  endsOf,
  placeLines,
  shortCommit,
  type Commit,
  type PlacedLine,
} from '@inquest/rules/evidence';
import { isDenied } from '../files/tree';
import { GitStopped } from '../git/git';
import type { History } from '../git/history';
import { PATCH_FORMAT } from '../git/patches';
import { matchLines } from '../search/match-lines';
import { wholeText } from '../sources/named-text';
import type { Found, Match } from '../sources/source';

export const HISTORY_SECONDS = 20;
const MAX_HITS_A_COMMIT = 200;

export interface Sought {
  /** How git picks the commits. */
  pickaxe: string[];
  /** How ripgrep picks the lines in them. */
  pattern: string[];
}

export interface CommitQuery {
  /** A ref to go back from, a time to go back to, or `A..B`. */
  range: string;
  /** The repository's own. */
  path: string;
  /** Without it, every commit that touches the path. */
  sought?: Sought;
  limit: number;
}

export interface Hit extends PlacedLine {
  match: Match;
}

export interface FoundCommit {
  commit: Commit;
  hits: Hit[];
}

export interface FoundCommits extends Found<FoundCommit> {
  /** The range of the commits past the limit, if there are any. */
  older?: string;
}

/** The newest commits that match, as far as git gets in its time. */
export async function findCommits(
  history: History,
  { range, path, sought, limit }: CommitQuery,
  deadline = AbortSignal.timeout(HISTORY_SECONDS * 1000),
): Promise<FoundCommits> {
  const bounds = await history.range(range, 'to');
  const caveats = await history.shallowCaveats();
  const isFile = path !== '.' && !isFolder(history, path);
  const args = [
    ...history.revisions(bounds),
    ...(sought ? [...PATCH_FORMAT, ...sought.pickaxe] : []),
    ...(isFile ? ['--follow'] : []),
  ];
  const items: FoundCommit[] = [];
  try {
    for await (const commit of history.until(deadline).log(args, path)) {
      const hits = sought ? await hitsIn(history, commit, sought) : [];
      if (sought && hits.length === 0) continue;
      if (items.length === limit) {
        const start = bounds.from ? `${endsOf(range)[0]}..` : '';
        return { items, caveats, older: start + shortCommit(commit.id) };
      }
      items.push({ commit, hits });
    }
  } catch (error) {
    if (!(error instanceof GitStopped)) throw error;
    caveats.push(
      `Stopped early, after ${HISTORY_SECONDS} seconds: older commits were not searched.`,
    );
  }
  return { items, caveats };
}

/** What is gone is taken for a file if its name has an ending. */
function isFolder({ options: { tree } }: History, path: string): boolean {
  const stats = tree.stat(path);
  return isDenied(stats) ? !/\.\w+$/.test(path) : stats.isDirectory();
}

/** git picks commits by their raw text. Only a match in the masked text counts, or a secret could be spelled out. */
async function hitsIn(
  { options: { tree } }: History,
  commit: Commit,
  { pattern }: Sought,
): Promise<Hit[]> {
  const order = codeFirst(commit.files.map(({ path }) => path));
  const files = commit.files.toSorted(
    (a, b) => order.indexOf(a.path) - order.indexOf(b.path),
  );
  const changed = [...placeLines(commitLines({ ...commit, files }))].filter(
    ({ change }) => change,
  );
  if (changed.length === 0) return [];
  const lines = changed.map(({ text }) => text);
  const text = wholeText('', { kind: 'commit' }, lines);
  const matches = await matchLines(
    tree.root,
    pattern,
    [text],
    MAX_HITS_A_COMMIT,
  );
  return matches.flatMap((match) => {
    const line = changed[match.line - 1];
    return line ? [{ ...line, match }] : [];
  });
}
