import type { Artifact, StoredSource } from '@inquest/contracts';
import {
  literalPatterns,
  MAX_LINE_LENGTH,
  MAX_LINES_BEFORE,
  recordAround,
  SAMPLE_LENGTH,
  type SourceLine,
} from '@inquest/ranking';
import { counted } from '@inquest/text';
import { linesOf } from '../sources/named-text';
import { readPartOfLine, readRange } from '../sources/read-range';
import type { SnapshotFiles } from './snapshot-files';
import { SnapshotSource } from './snapshot-source';
import type { LinesRequest } from './source-index';

const HITS_PER_LITERAL = 4;
const MAX_NAMED_IN_MAP = 12;

export async function linesRequest(
  sources: SnapshotFiles,
  query: string,
): Promise<LinesRequest | undefined> {
  const paths = sources.under('.');
  if (paths.length === 0) return undefined;
  const named: SourceLine[] = [];
  for (const pattern of literalPatterns(query)) {
    const args = ['--regexp', pattern];
    const hits = (
      await new SnapshotSource(sources).search(
        { path: '.' },
        args,
        HITS_PER_LITERAL,
      )
    ).items;
    // An id that few lines hold makes them rare; a minute that thousands hold does not.
    const rarity = hits.length < HITS_PER_LITERAL ? 1 : 0;
    for (const { within, line, offset } of hits) {
      const [text = ''] = linesOf(within, line, line);
      const from = Math.max(0, offset - SAMPLE_LENGTH / 2);
      named.push({
        path: within.path,
        line,
        column: from + 1,
        text: text.slice(from, from + SAMPLE_LENGTH),
        rarity,
      });
    }
  }
  return { root: sources.root, paths, named };
}

/** Each line with the rest of its record, unless an earlier passage holds it. Of a long line, the part that ranked. */
export function passagesAround(
  sources: SnapshotFiles,
  lines: SourceLine[],
): Artifact[] {
  const passages: Artifact[] = [];
  for (const { path, line, column, text } of lines) {
    const holds = (it: Artifact) =>
      it.path === path &&
      it.start_line <= line &&
      line <= it.end_line &&
      it.text.includes(text);
    if (passages.some(holds)) continue;
    const part = sources.read(path, Math.max(1, line - MAX_LINES_BEFORE));
    const [whole = ''] = linesOf(part, line, line);
    if (whole.length > MAX_LINE_LENGTH) {
      passages.push(
        ...readPartOfLine(part, line, column, text.length).artifacts,
      );
      continue;
    }
    const { before, after } = recordAround(
      part.lines,
      line - part.lines_before - 1,
    );
    const first = line - before;
    const { artifacts } = readRange(
      sources.read(path, first),
      first,
      line + after,
    );
    passages.push(...artifacts);
  }
  return passages;
}

/** What follows the outline. */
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
