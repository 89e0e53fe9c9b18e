import type { Citation, Provenance, TracedCitation } from '@inquest/contracts';
import {
  DIFF_PATH,
  isCommitPath,
  isHeading,
  linesIn,
  partsOf,
} from '@inquest/rules/evidence';
import { blame, commitsIn } from '../git/blame';
import type { History } from '../git/history';
import type { Repository } from '../git/repository';
import { Misuse } from '../sources/misuse';
import { linesOf } from '../sources/named-text';
import type { Sources } from '../sources/sources';
import { askHistory } from './history-source';

/** A report waits no longer than this for its links. */
const TIME_LIMIT_MS = 6000;
const AT_ONCE = 4;

/** The same citations in the same order, each with what its repository can tell in time. */
export async function traceAll(
  sources: Sources,
  citations: Citation[],
): Promise<TracedCitation[]> {
  const deadline = AbortSignal.timeout(TIME_LIMIT_MS);
  const traced: TracedCitation[] = [];
  const queue = citations.entries();
  const work = async () => {
    for (const [index, citation] of queue)
      traced[index] = {
        ...citation,
        provenance: await trace(sources, citation, deadline),
      };
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return traced;
}

const unlessUnknown = (error: unknown) => {
  if (error instanceof Misuse) return undefined;
  throw error;
};

async function trace(
  sources: Sources,
  citation: Citation,
  deadline: AbortSignal,
): Promise<Provenance | undefined> {
  const { kind, path, status } = citation;
  if (status === 'stale') return undefined;
  const parts =
    path === DIFF_PATH || isCommitPath(path)
      ? await partsInFiles(sources, citation).catch(unlessUnknown)
      : undefined;
  const repository = sources.repositoryOf(parts?.[0]?.path ?? path);
  // All of a git URL is pushed, and its last changes are not worth a clone.
  if (!repository.checkout || deadline.aborted) return { parts };
  const commits = [
    ...(parts ?? [citation]).map(({ commit }) => commit),
    kind === 'file' ? repository.commit : undefined,
  ];
  const facts = await askHistory(repository, async (whole) => {
    const history = whole.until(deadline);
    return {
      pushed: await pushedAmong(history, repository, commits),
      ...(kind === 'file' && (await traceLines(history, repository, citation))),
    };
  }).catch(unlessUnknown);
  return { parts, ...facts };
}

/** A stored diff is read in parts, back to the heading of the commit. */
async function partsInFiles(
  sources: Sources,
  { path, start_line, end_line }: Citation,
) {
  if (isCommitPath(path) && end_line === 1) return undefined;
  let lines: string[] = [];
  let first = end_line + 1;
  while (
    first > start_line ||
    (first > 1 && !lines.slice(0, start_line - first + 1).some(isHeading))
  ) {
    const part = await sources.at(path).read(path, first - 1);
    lines = linesOf(part, part.lines_before + 1, first - 1).concat(lines);
    first = part.lines_before + 1;
  }
  const heading = lines
    .slice(0, start_line - first + 1)
    .findLastIndex(isHeading);
  // Before commits had headings, the diff was of all of them at once.
  if (heading < 0) return undefined;
  const above = first - 1 + heading;
  return partsOf(lines.slice(heading), {
    start_line: start_line - above,
    end_line: end_line - above,
  });
}

/** The commits behind this one that the remote lacks, and then, after a dash, those that they rest on. */
const unpushed = async ({ git }: History, remote: string, commit: string) =>
  linesIn(
    await git.run(
      'rev-list',
      '--boundary',
      commit,
      '--not',
      `--remotes=${remote}`,
      '--',
    ),
  );

async function pushedAmong(
  history: History,
  { checkout }: Repository,
  commits: (string | undefined)[],
): Promise<string[]> {
  const pushed: string[] = [];
  const remote = checkout?.remote?.name;
  for (const commit of new Set(commits))
    if (
      remote &&
      commit &&
      (await unpushed(history, remote, commit)).length === 0
    )
      pushed.push(commit);
  return pushed;
}

async function traceLines(
  history: History,
  { prefix, commit: pinned, checkout }: Repository,
  citation: Citation,
): Promise<Provenance> {
  const path = citation.path.slice(prefix.length);
  const blamed = await blame(history, path, citation, pinned ? [pinned] : []);
  if (blamed.some(({ commit }) => !commit)) return {};
  const [newest] = await commitsIn(history, blamed);
  const isKnown = newest && !(await history.shallowEnds()).includes(newest.id);
  const last_change = isKnown
    ? { commit: newest.id, date: newest.date, subject: newest.subject }
    : undefined;
  if (pinned || !checkout?.remote) return { last_change };

  const ahead = await unpushed(history, checkout.remote.name, 'HEAD');
  const base =
    ahead.length === 0
      ? await history.commitOf('HEAD')
      : ahead.find((line) => line.startsWith('-'))?.slice(1);
  if (!base) return { last_change };
  // Blame stops at the base, and so tells which lines it has, and where.
  const [top, ...rest] = await blame(history, path, citation, [`^${base}`]);
  const isWhole =
    top?.commit === base &&
    top.path_then.startsWith(checkout.subfolder) &&
    rest.every(
      ({ commit, line_then }, index) =>
        commit === base && line_then === top.line_then + index + 1,
    );
  if (!isWhole) return { last_change };
  const pushed_as = {
    path: prefix + top.path_then.slice(checkout.subfolder.length),
    commit: base,
    start_line: top.line_then,
    end_line: top.line_then + rest.length,
  };
  return { last_change, pushed_as };
}
