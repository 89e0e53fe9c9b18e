import type { Artifact, StoredSource } from '@inquest/contracts';
import {
  literalPatterns,
  MAX_LINES_BEFORE,
  recordAround,
  SAMPLE_LENGTH,
  type SourceLine,
} from '@inquest/ranking';
import { counted } from '@inquest/text';
import { shorten } from '../tools/fit';
import { readRange } from '../tools/read-file';
import { matchSources } from './match-sources';
import type { SourceFiles } from './source-files';
import type { LinesRequest } from './source-index';

const HITS_PER_LITERAL = 4;
const MAX_NAMED_IN_MAP = 12;

export async function linesRequest(
  sources: SourceFiles,
  query: string,
): Promise<LinesRequest | undefined> {
  const paths = sources.under('.');
  if (paths.length === 0) return undefined;
  const named: SourceLine[] = [];
  for (const pattern of literalPatterns(query)) {
    const args = ['--regexp', pattern];
    const hits = await matchSources(sources, paths, args, HITS_PER_LITERAL);
    // An id that few lines hold makes them rare; a minute that thousands hold does not.
    const rarity = hits.length < HITS_PER_LITERAL ? 1 : 0;
    for (const { path, line, text, offset } of hits) {
      const near = text.slice(Math.max(0, offset - SAMPLE_LENGTH / 2));
      named.push({ path, line, text: shorten(near, SAMPLE_LENGTH), rarity });
    }
  }
  return { root: sources.root, paths, named };
}

/** Each line with the rest of its record, unless an earlier passage holds it. */
export function passagesAround(
  sources: SourceFiles,
  lines: SourceLine[],
): Artifact[] {
  const passages: Artifact[] = [];
  for (const { path, line } of lines) {
    const holds = (it: Artifact) =>
      it.path === path && it.start_line <= line && line <= it.end_line;
    if (passages.some(holds)) continue;
    const part = sources.read(path, Math.max(1, line - MAX_LINES_BEFORE));
    const { before, after } = recordAround(
      part.lines,
      line - part.lines_before - 1,
    );
    const first = line - before;
    const { artifact } = readRange(
      sources.read(path, first),
      first,
      line + after,
    );
    if (artifact) passages.push(artifact);
  }
  return passages;
}

/** What follows the map of the repository. */
export function sourcesMap(sources: StoredSource[] = []): string[] {
  if (sources.length === 0) return [];
  const rest = sources.length - MAX_NAMED_IN_MAP;
  return [
    'Also given for this problem, to search, read and cite like any file:',
    ...sources
      .slice(0, MAX_NAMED_IN_MAP)
      .map(({ name, lines }) => `${name} (${counted(lines, 'line')})`),
    ...(rest > 0 ? [`and ${rest} more, which deep_list_files shows`] : []),
  ];
}
