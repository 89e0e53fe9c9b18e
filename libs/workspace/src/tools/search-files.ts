import type { ToolResult, TOOLS } from '@inquest/contracts';
import type { z } from 'zod';
import type { Source } from '../files/source';
import { isDenied, type Tree } from '../files/tree';
import { fit, shorten } from './fit';
import { granted, locate, Misuse } from './locate';
import { matchLines, type Match } from './match-lines';
import { checked, walk } from './ripgrep';
import { skippedRemarks } from './skipped';

const MAX_FILES = 2000;
const MAX_MATCHES = 100;
const SHOWN_LENGTH = 200;

type Input = z.infer<typeof TOOLS.deep_search_files.input>;

/** ripgrep narrows the files on disk; matches come from their masked text alone. */
export async function searchFiles(
  tree: Tree,
  input: Input,
): Promise<ToolResult> {
  const pattern = patternOf(input);
  const path = locate(tree, input.path);
  const isFile = granted(path, tree.stat(path)).isFile();
  if (isFile) granted(path, tree.bytes(path));
  const { picked, passedOver } = isFile
    ? { picked: [path], passedOver: [] }
    : await walk(tree, { path, glob: input.glob }, [
        ...pattern,
        '--files-with-matches',
      ]);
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
  const { lines, cut } = fit(matches.map(show), MAX_MATCHES);
  if (cut || tooManyFiles)
    lines.push(
      `Stopped early, after ${cut ? `${lines.length} matches` : `${MAX_FILES} files`}. Narrow it with a longer query, path or glob.`,
    );
  if (lines.length === 0) lines.push(noMatches(input));
  return { text: [...lines, ...skippedRemarks(tree, passedOver)].join('\n') };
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
