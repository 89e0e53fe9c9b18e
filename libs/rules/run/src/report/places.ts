import type { ReportClaim } from '@inquest/contracts';
import { citationsOf } from '@inquest/rules/evidence';
import { mapProse } from '@inquest/text';

const PLACE = /`([^`]+):(\d[\d, -]*)`/g;
const RUN_IN_ONE_FILE = /`([^`]+):\d+(?:-\d+)?`(?:, `\1:\d+(?:-\d+)?`)+/g;
const CELL_OF_PLACES = /(?<=\| )\(((?:`[^`]+`(?:, )?)+)\)(?= \|)/g;
const REPEATED_SEARCH = /(searched(?: in `[^`]+`)?)(?:, \1(?=[,)]))+/g;

/** The blocks with their places said in few characters, so that they do not crowd out the prose. */
export function withShortPlaces(
  blocks: string[],
  claims: ReportClaim[],
): string[] {
  const paths = new Set(citationsOf({ claims }).map(({ path }) => path));
  const spelled = new Set<string>();
  // A named source is always spelled out, and a file the first time.
  const named = (path: string) => {
    const isKnown = spelled.has(path) && !path.startsWith('@');
    spelled.add(path);
    return isKnown ? shortestEnd(path, [...paths]) : path;
  };
  const shortened = (row: string) =>
    row
      .replace(RUN_IN_ONE_FILE, (run, path: string) =>
        paths.has(path) ? run.replaceAll(`\`, \`${path}:`, ', ') : run,
      )
      .replace(PLACE, (place, path: string, lines: string) =>
        paths.has(path) ? `\`${named(path)}:${lines}\`` : place,
      )
      .replace(CELL_OF_PLACES, '$1')
      .replace(REPEATED_SEARCH, '$1');
  return blocks.map((block) => mapProse(block, shortened));
}

/** The fewest last parts of a path that no other one ends with. */
function shortestEnd(path: string, paths: string[]): string {
  const parts = path.split('/');
  const ends = parts.map((_, index) => parts.slice(-index - 1).join('/'));
  const isOwn = (end: string) =>
    paths.every((other) => other === path || !`/${other}`.endsWith(`/${end}`));
  return ends.find(isOwn) ?? path;
}
