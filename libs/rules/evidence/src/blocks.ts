import type { Artifact } from '@inquest/contracts';
import { isBlank } from './lines';

/** A `[section]` of a settings file holds the lines below it, though they are not indented. */
const SECTION = /^\[.*\]\s*$/;
/** The `) -> T:` that closes a long signature opens no block of its own. */
const CONTINUATION = /^\s*\)/;

const depthOf = (line: string): number =>
  SECTION.test(line)
    ? -1
    : line.search(/\S/) + (CONTINUATION.test(line) ? 0.5 : 0);

/** Going up from `lines[at]`, each line that is less indented than all since. By index, topmost first. */
function outdented(
  lines: readonly string[],
  at: number,
  depth: number,
): number[] {
  const found: number[] = [];
  for (let index = at - 1; index >= 0 && depth >= 0; index--) {
    const line = lines[index] ?? '';
    if (isBlank(line) || depthOf(line) >= depth) continue;
    depth = depthOf(line);
    found.unshift(index);
  }
  return found;
}

/** The lines that open the blocks around `lines[at]`, by index. Indentation tells, in any language. */
export const blockOpeners = (lines: readonly string[], at: number): number[] =>
  outdented(
    lines,
    at,
    depthOf(lines.find((line, index) => index >= at && !isBlank(line)) ?? ''),
  );

/** All of the text outside `lines[from..to)` that the anchors of those lines need. */
export const surroundingsOf = (
  lines: readonly string[],
  from: number,
  to: number,
): NonNullable<Artifact['surroundings']> => ({
  above: outdented(lines, from, Infinity).map((index) => signOf(lines[index])),
  below: signOf(lines.find((line, index) => index >= to && !isBlank(line))),
});

const SIGN_CHARACTERS = 160;

/** A line's start is enough to know it by. */
export const signOf = (line = ''): string =>
  line.slice(0, SIGN_CHARACTERS).replace(/\p{Cs}$/u, '');
