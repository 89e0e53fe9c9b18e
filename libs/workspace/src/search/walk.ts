import { MAX_SOURCE_BYTES } from '@inquest/contracts';
import { escapeRegExp, SPELLED_ESCAPE } from '@inquest/text';
import { sep } from 'node:path';
import { isDenied, LFS_POINTER, type Tree } from '../files/tree';
import type { Scope } from '../sources/source';
import { globsOf, ripgrep } from './ripgrep';

export interface Walked {
  picked: string[];
  /** Too large, or failed to open. */
  passedOver: string[];
}

const IGNORED = /: ignoring (\..*?): Ignore\(IgnoreMatch\(Gitignore/gm;
/** A command line has a limit. */
const MAX_PATHS_PER_RUN = 500;

/**
 * The paths in scope that ripgrep picks with `args`, in order. Its reading of ignore files only saves
 * time. The caller must still ask the tree about each path, and what only ripgrep ignores is walked too.
 */
export async function walk(
  tree: Tree,
  scope: Scope,
  args: string[],
): Promise<Walked> {
  const picked: string[] = [];
  const passedOver: string[] = [];
  for (const starts = [scope.path]; starts.length > 0;) {
    const { stdout, stderr } = await ripgrep(tree.root, [
      ...args,
      ...['--null', '--hidden', '--no-ignore-dot', '--no-ignore-global'],
      ...(tree.gitFolder ? [] : ['--no-require-git', '--no-ignore-parent']),
      ...[...globsOf(scope), '!.git'].map((glob) => `--glob=${glob}`),
      // Only the debug log names the files that were too large, or ignored.
      ...[`--max-filesize=${MAX_SOURCE_BYTES}`, '--debug'],
      ...starts
        .splice(0, MAX_PATHS_PER_RUN)
        .map((path) => (path === '.' ? path : `./${path}`)),
    ]);
    const logged = (pattern: RegExp) =>
      [...stderr.matchAll(pattern)].map(([, path]) => relative(path));
    for (const path of stdout.split('\0'))
      if (path) picked.push(relative(path));
    passedOver.push(
      ...logged(/: ignoring (\..*): \d+ bytes$/gm),
      ...logged(/^rg: (\..*): .*\(os error \d+\)$/gm),
    );
    for (const path of logged(IGNORED)) {
      const stats = tree.stat(path);
      if (isDenied(stats)) continue;
      // ripgrep holds a file that it is given by name to no limit.
      (stats.isFile() && stats.size > MAX_SOURCE_BYTES
        ? passedOver
        : starts
      ).push(path);
    }
  }
  return { picked: picked.sort(), passedOver };
}

const relative = (path = '') => path.slice(2).replaceAll(sep, '/');

/** On disk, colours or NULs may stand inside a match, and an LFS pointer in the place of all of it. */
const NOT_AS_ON_DISK = [
  String.raw`\x1b(?:\[[0-9;:]*[mK]|\]8;)`,
  String.raw`${SPELLED_ESCAPE}\[[0-9;:]*[mK]`,
  String.raw`\x00[e ]\x00`,
  escapeRegExp(LFS_POINTER),
];

/** The arguments that pick every file whose text may match the pattern. */
export function mayMatch(pattern: string[]): string[] {
  const isFixed = pattern.includes('--fixed-strings');
  const ignoresCase = pattern.includes('--smart-case');
  const queries = pattern.filter((_, at) => pattern[at - 1] === '--regexp');
  return [
    ...['--files-with-matches', '--text', '--crlf'],
    ...[
      ...queries.map((query) => {
        const regex = isFixed ? escapeRegExp(query) : query;
        // The patterns below have capitals, which would turn smart case off.
        return ignoresCase && !hasCapital(regex) ? `(?i)${regex}` : regex;
      }),
      ...NOT_AS_ON_DISK,
    ].flatMap((regex) => ['--regexp', regex]),
  ];
}

const hasCapital = (regex: string) =>
  /\p{Lu}/u.test(regex.replace(/\\.(?:\{[^}]*\})?|\(\?[^)>:]*/g, ''));

/** The arguments that pick the text files with a byte that UTF-8 never has in that place. */
export const MAY_NOT_BE_UTF8 = [
  '--files-with-matches',
  '--regexp',
  String.raw`(?-u)(?:^|[\x01-\x7f])[\x80-\xbf]|[\xc0-\xff](?:[\x01-\x7f\xc0-\xff]|$)`,
];
