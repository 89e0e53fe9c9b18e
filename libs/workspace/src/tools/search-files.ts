import type { ToolResult, TOOLS } from '@inquest/contracts';
import type { z } from 'zod';
import type { Evidence } from '../files/evidence';
import type { Source } from '../files/source';
import { isDenied, type Tree } from '../files/tree';
import { listSources, matchSources } from '../included/match-sources';
import { fit, shorten } from './fit';
import { granted, isAmongSources, locate, Misuse } from './locate';
import { matchLines, type Match } from './match-lines';
import { checked, walk, type Scope } from './ripgrep';
import { skippedRemarks } from './skipped';

const MAX_FILES = 2000;
const MAX_MATCHES = 100;
/** In a search of everything, a log must leave room for the code. */
const MAX_MATCHES_BESIDE_FILES = 30;
const SHOWN_LENGTH = 200;

type Input = z.infer<typeof TOOLS.deep_search_files.input>;

interface Found {
  matches: Match[];
  tooManyFiles?: boolean;
  passedOver?: string[];
}

export async function searchFiles(
  evidence: Evidence,
  input: Input,
): Promise<ToolResult> {
  const { tree, sources } = evidence;
  const pattern = patternOf(input);
  const scope = { path: locate(evidence, input.path), glob: input.glob };
  const {
    matches,
    tooManyFiles,
    passedOver = [],
  }: Found = isAmongSources(evidence, scope.path)
    ? { matches: [] }
    : await searchTree(tree, scope, pattern);
  const room = matches.length > 0 ? MAX_MATCHES_BESIDE_FILES : MAX_MATCHES;
  const paths = await listSources(sources, scope);
  const given = await matchSources(sources, paths, pattern, room + 1);
  const { lines, cut } = fit(
    [...given.slice(0, room), ...matches].map(show),
    MAX_MATCHES,
  );
  if (cut || tooManyFiles || given.length > room)
    lines.push(
      `Stopped early, after ${tooManyFiles && !cut ? `${MAX_FILES} files` : `${lines.length} matches`}. Narrow it with a longer query, path or glob.`,
    );
  if (lines.length === 0) lines.push(noMatches(input));
  return { text: [...lines, ...skippedRemarks(tree, passedOver)].join('\n') };
}

/** ripgrep narrows the files on disk; matches come from their masked text alone. */
async function searchTree(
  tree: Tree,
  scope: Scope,
  pattern: string[],
): Promise<Found> {
  const { path } = scope;
  const isFile = granted(path, tree.stat(path)).isFile();
  if (isFile) granted(path, tree.bytes(path));
  const { picked, passedOver } = isFile
    ? { picked: [path], passedOver: [] }
    : await walk(tree, scope, [...pattern, '--files-with-matches']);
  let tooManyFiles = false;
  function* sources(): Generator<Source> {
    let count = 0;
    for (const candidate of picked) {
      const source = tree.read(candidate);
      if (isDenied(source)) continue;
      tooManyFiles = ++count > MAX_FILES;
      if (tooManyFiles) return;
      yield source;
    }
  }
  const matches =
    picked.length > 0
      ? await matchLines(tree.root, pattern, sources(), MAX_MATCHES + 1)
      : [];
  return { matches, tooManyFiles, passedOver };
}

function patternOf({ query, regex }: Input): string[] {
  const pattern = checked(query);
  // A pattern of raw bytes could match the blinded masks.
  if (regex && /\(\?[a-zA-Z]*-[a-zA-Z]*u/.test(pattern))
    throw new Misuse('A pattern cannot turn Unicode off. Remove the -u flag.');
  return [
    ...(regex ? [] : ['--fixed-strings']),
    ...['--smart-case', '--crlf', '--regexp', pattern],
  ];
}

const noMatches = ({ query, regex }: Input) =>
  !regex && /\||\.\*|\\[bdsw.(]|^\^/.test(query)
    ? 'No matches. The query was taken as plain text; for a pattern, set regex to true.'
    : 'No matches.';

/** A long line is shown around its match, with an ellipsis at each cut. */
function show({ path, line, text, offset }: Match): string {
  const lead = SHOWN_LENGTH / 4;
  const far = text.trim().length > SHOWN_LENGTH && offset > lead;
  const rest = far
    ? `…${text.slice(offset - lead).replace(/^\p{Cs}/u, '')}`
    : text;
  return `${path}:${line}: ${shorten(rest.trim(), SHOWN_LENGTH)}`;
}
