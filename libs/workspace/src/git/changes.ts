import { isRefusal, Refused } from '@inquest/contracts';
import {
  commitLines,
  COMMITS_PATH,
  DIFF_PATH,
  fileLines,
  messageLines,
  textOf,
  UNCOMMITTED_PATH,
} from '@inquest/rules/evidence';
import { timestamp } from '@inquest/text';
import { Readable } from 'node:stream';
import { GitFailure } from './git';
import { firstOf, type History, type Range } from './history';
import { PATCH_FORMAT, readCommits } from './patches';

export type SaveSource<Saved> = (
  name: string,
  content: AsyncIterable<Buffer>,
) => Promise<Saved>;

/** A range as it was written, with the zone of its times that name none. */
export interface Since {
  since: string;
  timezone?: string;
}

interface Changed {
  history: History;
  range: Range;
}

/**
 * The commits of a range, their diffs, and what is not committed. A ref need not be in every
 * repository. `since` comes back in words that mean the same on another day.
 */
export async function saveChanges<Saved>(
  histories: History[],
  { since, timezone }: Since,
  save: SaveSource<Saved>,
): Promise<{ since: string; saved: Saved[] }> {
  try {
    const { changed, log } = await rangesIn(histories, { since, timezone });
    const diff = await save(DIFF_PATH, diffs(changed, log));
    const saved = [await save(COMMITS_PATH, bytesOf(log)), diff];
    const open = changed.filter(
      ({ history, range }) => !range.to && !history.options.pinned,
    );
    const loose = (await Promise.all(open.map(uncommitted))).flat();
    if (loose.length > 0)
      saved.push(await save(UNCOMMITTED_PATH, bytesOf([loose])));
    const { from, to } = changed[0]?.range ?? {};
    const isTime = from && 'first' in from && !to;
    return { since: isTime ? timestamp(from.first) : since, saved };
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    throw new Refused({
      code: 'invalid_input',
      field: 'since',
      message: `git cannot tell what changed since ${since}: ${error.message}.`,
    });
  }
}

async function rangesIn(histories: History[], { since, timezone }: Since) {
  const changed: Changed[] = [];
  const log: string[][] = [];
  const refusals: unknown[] = [];
  for (const history of histories) {
    try {
      const range = await history.range(since, 'from', timezone);
      if (!range.from)
        throw new Refused({
          code: 'invalid_input',
          field: 'since',
          message: `"${since}" has no start. Write A..B.`,
        });
      changed.push({ history, range });
      log.push(await history.shallowCaveats());
    } catch (error) {
      if (!isRefusal(error, 'unknown_ref')) throw error;
      refusals.push(error);
      const name = history.prefix.slice(0, -1) || 'The first repository';
      log.push([`${name} has no ${since}, so its changes are left out.`]);
    }
  }
  if (changed.length === 0) throw refusals[0];
  return { changed, log };
}

/** Adds each commit to the log as it passes. A merge shows no diff: its commits have theirs. */
async function* diffs(changed: Changed[], log: string[][]) {
  for (const { history, range } of changed) {
    const revisions = history.revisions(range);
    await history.options.prefetch?.(revisions);
    const args = [...PATCH_FORMAT, '--full-history', ...revisions];
    for await (const commit of history.log(args)) {
      log.push([
        ...messageLines(commit),
        ...commit.files.map(({ path }) => `file ${path}`),
      ]);
      if (commit.files.length > 0)
        yield Buffer.from(textOf(commitLines(commit)));
    }
  }
}

/** `diff-index`, unlike `git diff`, never writes the index. */
async function uncommitted({ history }: Changed): Promise<string[]> {
  const { git, prefix, isWithheld } = history;
  const patch = git.lines(
    'diff-index',
    ...PATCH_FORMAT,
    '--ignore-submodules=dirty',
    'HEAD',
    '--',
    '.',
  );
  const [edits] = await firstOf(readCommits(patch, history), 1);
  const untracked = await git.run(
    'ls-files',
    '--others',
    '--exclude-standard',
    '-z',
  );
  return [
    ...(edits?.files ?? []).flatMap(fileLines),
    ...untracked
      .split('\0')
      .filter((path) => path && !isWithheld(path))
      .map((path) => `New and not yet tracked: ${prefix}${path}`),
  ];
}

const bytesOf = (blocks: string[][]): AsyncIterable<Buffer> =>
  Readable.from(blocks.map((lines) => Buffer.from(textOf(lines))));
