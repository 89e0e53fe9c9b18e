import { GitRef, Refused } from '@inquest/contracts';
import {
  endsOf,
  linesIn,
  periodOf,
  shortCommit,
  type Commit,
} from '@inquest/rules/evidence';
import { isSecretPath } from '@inquest/secrets';
import { Zone } from '@inquest/signals';
import { timestamp } from '@inquest/text';
import { isDenied, type Tree } from '../files/tree';
import { commitOf, type Git } from './git';
import { LOG_FORMAT, PATCH_FORMAT, readCommits } from './patches';

export interface HistoryOptions {
  git: Git;
  /** Judges which files may be shown. */
  tree: Tree;
  /** What its paths start with. */
  prefix: string;
  /** The folder or the address, for people. */
  name: string;
  /** What `HEAD` means, where it is not the working tree's. */
  pinned?: string;
  /** For a clone, which names refs as its host does and may have to fetch one. */
  find?: (ref: string) => Promise<string | undefined>;
  /** For a clone without the files' contents: fetches those that these commits changed. */
  prefetch?: (revisions: string[]) => Promise<void>;
}

/** One end of a range. */
export type Bound = { commit: string } | { first: number; last: number };

export interface Range {
  from?: Bound;
  /** Without it, the range ends at the head. */
  to?: Bound;
}

/** A repository's commits, as agents may see them. Paths given to it are the repository's own. */
export class History {
  readonly git: Git;
  readonly prefix: string;
  readonly head: string;
  private readonly withheld = new Map<string, boolean>();

  constructor(readonly options: HistoryOptions) {
    this.git = options.git;
    this.prefix = options.prefix;
    this.head = options.pinned ?? 'HEAD';
  }

  until(...signals: (AbortSignal | undefined)[]): History {
    return new History({ ...this.options, git: this.git.until(...signals) });
  }

  /** History must not show what a read would refuse, or would if the file were still there. */
  readonly isWithheld = (path: string): boolean => {
    const { tree } = this.options;
    const judge = () => {
      const stats = tree.stat(path);
      return stats === 'missing'
        ? isSecretPath(path) || tree.ignores(path)
        : isDenied(stats);
    };
    const verdict = this.withheld.get(path) ?? judge();
    this.withheld.set(path, verdict);
    return verdict;
  };

  async commitOf(written: string): Promise<string | undefined> {
    if (!GitRef.safeParse(written).success) return undefined;
    const ref = written.replace(/^HEAD(?=$|[~^])/, this.head);
    return this.options.find ? this.options.find(ref) : commitOf(this.git, ref);
  }

  /** `A..B`, of refs or times. A lone end is where the range starts, unless it is a ref and `lone` is `to`. */
  async range(
    written: string,
    lone: keyof Range,
    timezone?: string,
  ): Promise<Range> {
    const ends = endsOf(written);
    if (ends.length > 2)
      throw badRange(`"${written}" has more than two ends. Write A..B.`);
    const [from, to] = await Promise.all(
      ends.map(async (end) => (end ? this.bound(end, timezone) : undefined)),
    );
    if (ends.length === 1 && from && 'commit' in from) return { [lone]: from };
    if (from && 'first' in from && from.first > Date.now())
      throw badRange(
        `"${ends[0]}" is in the future: ${timestamp(from.first)}.`,
      );
    if (from && to && (await this.isBefore(to, from)))
      throw badRange(
        `"${written}" ends before it starts. Write ${ends[1]}..${ends[0]}.`,
      );
    return { from, to };
  }

  /** The arguments that make `git log` walk a range. */
  revisions({ from, to }: Range): string[] {
    const seconds = (time: number) => `@${Math.floor(time / 1000)} +0000`;
    return [
      to && 'commit' in to ? to.commit : this.head,
      ...(to && 'last' in to ? [`--until=${seconds(to.last)}`] : []),
      ...(from && 'commit' in from ? [`^${from.commit}`] : []),
      ...(from && 'first' in from ? [`--since=${seconds(from.first)}`] : []),
    ];
  }

  /** Newest first. A workspace that is a part of its repository sees only the commits that touch it. */
  async *log(args: string[], path = '.'): AsyncGenerator<Commit> {
    const isWhole =
      path === '.' &&
      (await this.git.run('rev-parse', '--show-prefix')).trim() === '';
    const paths = isWhole ? [] : [path];
    const output = this.git.lines(
      'log',
      ...LOG_FORMAT,
      ...args,
      '--',
      ...paths,
    );
    yield* readCommits(output, this);
  }

  /** With the diff against its first parent. */
  async show(id: string): Promise<Commit | undefined> {
    const args = ['--no-walk', '--diff-merges=first-parent', '--full-history'];
    for await (const commit of this.log([...PATCH_FORMAT, ...args, id]))
      return commit;
    return undefined;
  }

  /** Newest first, and without their diffs. */
  async messagesOf(ids: string[]): Promise<Commit[]> {
    if (ids.length === 0) return [];
    const output = this.git.lines(
      'log',
      ...LOG_FORMAT,
      '--no-walk',
      ...ids,
      '--',
    );
    return firstOf(readCommits(output, this), ids.length);
  }

  /** Where a shallow clone's history is cut off. Such a commit seems to add all that is older. */
  async shallowEnds(): Promise<string[]> {
    const answer = await this.git.run('rev-parse', '--is-shallow-repository');
    if (answer.trim() !== 'true') return [];
    return linesIn(
      await this.git.run('rev-list', '--max-parents=0', this.head, '--'),
    );
  }

  async shallowCaveats(): Promise<string[]> {
    const [end] = await this.messagesOf(await this.shallowEnds());
    if (!end) return [];
    return [
      `${this.prefix.slice(0, -1) || 'This'} is a shallow clone. Its history ends at ${shortCommit(end.id)} of ${end.date.slice(0, 10)}, which seems to add all that is older.`,
    ];
  }

  /** A ref outranks a time, since a tag may be named like a date. */
  private async bound(written: string, timezone?: string): Promise<Bound> {
    const commit = await this.commitOf(written);
    const bound = commit
      ? { commit }
      : periodOf(written, Date.now(), new Zone(timezone));
    if (bound) return bound;
    throw new Refused({
      code: 'unknown_ref',
      field: 'since',
      message: [
        `${this.options.name} has no branch, tag or commit "${written}", and that is no time such as 2024-05-31, 2024-05-31T14:00+02:00 or "2 days ago". Check the spelling, and that it has been pushed or fetched.`,
        ...(await this.shallowCaveats()),
      ].join(' '),
    });
  }

  private async isBefore(a: Bound, b: Bound): Promise<boolean> {
    if ('last' in a) return 'first' in b && a.last < b.first;
    if (!('commit' in b) || a.commit === b.commit) return false;
    const args = ['--is-ancestor', a.commit, b.commit];
    return (await this.git.ask('merge-base', ...args)) !== undefined;
  }
}

const badRange = (message: string) =>
  new Refused({ code: 'invalid_input', field: 'since', message });

export async function firstOf<Item>(
  items: AsyncIterable<Item>,
  count: number,
): Promise<Item[]> {
  const taken: Item[] = [];
  for await (const item of items) if (taken.push(item) >= count) break;
  return taken;
}
