import { textOf } from '@inquest/rules/evidence';
import { MASK } from '@inquest/secrets';
import { STRAY_BYTE } from '@inquest/text';
import { setImmediate } from 'node:timers/promises';
import { linesOf, type NamedText } from '../sources/named-text';
import type { Match } from '../sources/source';
import { ripgrep } from './ripgrep';

/** The first matching lines of masked text. Sources are taken only until there are enough. */
export async function matchLines(
  cwd: string,
  pattern: string[],
  sources: Iterable<NamedText>,
  limit: number,
): Promise<Match[]> {
  const fed: { source: NamedText; linesBefore: number }[] = [];
  async function* feed() {
    let linesBefore = 0;
    for (const source of sources) {
      fed.push({ source, linesBefore });
      linesBefore += source.lines.length;
      yield blind(textOf(source.lines));
      await setImmediate();
    }
  }
  const { stdout } = await ripgrep(
    cwd,
    [
      ...pattern,
      ...['--text', '--encoding=none', '--line-number', '--column'],
      ...['--max-columns=1', `--max-count=${limit}`, '-'],
    ],
    feed(),
  );
  return [...stdout.matchAll(/^(\d+):(\d+):/gm)].flatMap(([, at, column]) => {
    const holder = fed.findLast(({ linesBefore }) => linesBefore < Number(at));
    if (!holder) return [];
    const line = Number(at) - holder.linesBefore;
    return matchAt(holder.source, line, Number(column));
  });
}

/** ripgrep's columns count bytes, from 1. */
export function matchAt(
  source: NamedText,
  line: number,
  column: number,
): Match {
  const [text = ''] = linesOf(source, line, line);
  const before = Buffer.from(text).toString('utf8', 0, column - 1);
  return { within: source, line, offset: before.length };
}

/**
 * Overwrites all that differs from the file on disk with bytes that no Unicode pattern matches.
 * Otherwise `sk-a|MASKED` would match the mask only in files that `sk-a` had picked, and so spell
 * out a secret letter by letter.
 */
function blind(text: string): Buffer {
  const bytes = Buffer.from(text);
  for (const mark of [MASK, STRAY_BYTE])
    for (let at = bytes.indexOf(mark); at >= 0; at = bytes.indexOf(mark, at))
      bytes.fill(0xff, at, at + Buffer.byteLength(mark));
  return bytes;
}
