import type { ReportClaim } from '@inquest/contracts';
import { citationsOf } from '@inquest/rules/evidence';
import { codeSpan, mapProse } from '@inquest/text';

/** Within both of these a path stays whole, so that an editor can open it. */
const FEW_CITATIONS = 20;
const SHORT_PATH_CHARACTERS = 40;
const LONG_FOLDER_CHARACTERS = 20;

const PLACE = /`([^`]+):(\d[\d, -]*)`/g;
const RUN_IN_ONE_FILE = /`([^`]+):\d+(?:-\d+)?`(?:, `\1:\d+(?:-\d+)?`)+/g;
const CELL_OF_PLACES = /(?<=\| )\(((?:`[^`]+:\d[\d, -]*`(?:, )?)+)\)(?= \|)/g;

/** The blocks with their places said in few characters, so that they do not crowd out the prose. */
export function withShortPlaces(
  blocks: string[],
  claims: ReportClaim[],
): string[] {
  const citations = citationsOf({ claims });
  const paths = new Set(citations.map(({ path }) => path));
  const folder = sharedFolder([...paths]);
  const spelled = new Set<string>();
  // A named source is always spelled out, and a file the first time.
  const named = (path: string) => {
    const rest = path.startsWith(folder) ? path.slice(folder.length) : path;
    const isKnown = spelled.has(path) && !path.startsWith('@');
    spelled.add(path);
    const isClutter =
      citations.length > FEW_CITATIONS || rest.length > SHORT_PATH_CHARACTERS;
    return isKnown && isClutter ? (nameAmong([...paths], path) ?? rest) : rest;
  };
  const shortened = (row: string) =>
    row
      .replace(RUN_IN_ONE_FILE, (run, path: string) =>
        paths.has(path) ? run.replaceAll(`\`, \`${path}:`, ', ') : run,
      )
      .replace(PLACE, (place, path: string, lines: string) =>
        paths.has(path) ? `\`${named(path)}:${lines}\`` : place,
      )
      .replace(CELL_OF_PLACES, '$1');
  const short = blocks.map((block) => mapProse(block, shortened));
  return folder ? [...short, `Paths are under ${codeSpan(folder)}.`] : short;
}

/** The folder that holds all of several cited files, if it is long enough to be said only once. */
function sharedFolder(paths: string[]): string {
  const [first = '', ...others] = paths.filter((path) => !path.startsWith('@'));
  const folder = [...first.matchAll(/\//g)]
    .map(({ index }) => first.slice(0, index + 1))
    .findLast((each) => others.every((path) => path.startsWith(each)));
  return folder && others.length > 0 && folder.length >= LONG_FOLDER_CHARACTERS
    ? folder
    : '';
}

/** A file's name, unless another cited file has it too. */
function nameAmong(paths: string[], path: string): string | undefined {
  const nameOf = (each: string) => each.slice(each.lastIndexOf('/') + 1);
  const namesakes = paths.filter((other) => nameOf(other) === nameOf(path));
  return namesakes.length === 1 ? nameOf(path) : undefined;
}
