import { MAX_SOURCE_BYTES, MIB } from '@inquest/contracts';
import { codeFirst, isCode } from '@inquest/ranking';
import { abridge, isLog, thousands } from '@inquest/text';
import { parse } from 'node:path';
import type { NamedText } from '../sources/named-text';
import { isDenied, type Denial } from './tree';

export const MAX_INDEXED_FILES = 100_000;

const CAUSES = {
  symlink: 'a link, which is not followed',
  not_checked_out: 'not checked out',
  too_large: `over the size limit of ${MAX_SOURCE_BYTES / MIB} MiB`,
  unreadable: 'permission denied',
  binary: 'binary, or UTF-16 with no byte-order mark',
  not_indexed: `past the ${thousands(MAX_INDEXED_FILES)} files that are ranked`,
  not_utf8: 'not UTF-8',
};
export type SkipCause = keyof typeof CAUSES;

/** Something that was not looked at, or not all of it. */
export interface Skip {
  path: string;
  cause: SkipCause;
}

const MAX_NAMED = 3;

/** Why a file went unread, if a reader would have expected it to be read. What the rules refuse stays unmentioned. */
export function skipOf(path: string, read: NamedText | Denial): Skip[] {
  if (!isDenied(read))
    return read.has_stray_bytes ? [{ path, cause: 'not_utf8' }] : [];
  if (read === 'too_large' || read === 'unreadable')
    return [{ path, cause: read }];
  const seemsText = isCode(path) || isLog(path);
  return seemsText && (read === 'binary' || read === 'not_checked_out')
    ? [{ path, cause: read }]
    : [];
}

/** ASCII is found in a file of any common charset. Other letters are lost unless it is UTF-8. */
export const isAscii = (query: string): boolean => !/\P{ASCII}/u.test(query);

const DOCUMENTATION = /^docs?\/.*\.(?:md|rst|html)$/;

/** Whether a ranking could have missed something by it. A search of the text names every skip. */
export function bearsOn(
  { path, cause }: Skip,
  query: string,
  found: readonly { path: string }[],
): boolean {
  if (cause === 'not_utf8')
    return !isAscii(query) || found.some((each) => each.path === path);
  // A page of documentation that large is generated, and would be named under every answer.
  if (cause === 'too_large' && DOCUMENTATION.test(path))
    return query.includes(parse(path).name);
  return true;
}

/** A sentence for each cause, so that "not looked at" is never taken for "not there". */
export function skippedRemarks(skips: Skip[]): string[] {
  return Object.entries(CAUSES).flatMap(([cause, why]) => {
    const own = skips.filter((skip) => skip.cause === cause);
    const paths = codeFirst([...new Set(own.map(({ path }) => path))].sort());
    if (paths.length === 0) return [];
    const names = paths.slice(0, MAX_NAMED).map((path) => abridge(path, 120));
    const rest = paths.length - names.length;
    const what = cause === 'not_utf8' ? 'all but the ASCII of ' : '';
    return `Skipped ${what}${names.join(', ')}${rest > 0 ? ` and ${thousands(rest)} more` : ''}: ${why}.`;
  });
}
