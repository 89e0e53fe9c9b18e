import type { Artifact, FileSearch } from '@inquest/contracts';
import { SEARCHES_FOLDER } from '@inquest/rules/evidence';
import { sha256, toArtifact, wholeText } from '../sources/named-text';
import type { Found, Match } from '../sources/source';
import { aroundMatch, hitLine } from './run-search';

/** A search as a text that can be cited. Its digest leaves out line numbers, so hits that only move keep it. */
export function searchRecord(
  search: FileSearch,
  { items, caveats }: Found<Match>,
): Artifact {
  const { query, regex, path, glob } = search;
  const scope = `${path === '.' ? 'the whole workspace' : path}${glob ? ` (${glob})` : ''}`;
  const lines = [
    `Searched ${scope} for the ${regex ? 'pattern' : 'text'} ${query.trim()}`,
    ...(caveats.length > 0
      ? [...caveats, 'So this cannot show that something is absent.']
      : []),
    ...(items.length > 0 ? items.map(hitLine) : ['No matches.']),
  ];
  const hits = items.map(
    (match) => `${match.within.path}: ${aroundMatch(match).part.trim()}`,
  );
  const digest = sha256(
    JSON.stringify([query, regex, path, glob, caveats, hits.sort()]),
  );
  const record = {
    ...wholeText(
      `${SEARCHES_FOLDER}/${digest.slice(0, 8)}`,
      { kind: 'search', search },
      lines,
    ),
    digest: `sha256:${digest}`,
  };
  return toArtifact(
    record,
    { start_line: 1, end_line: lines.length },
    { in_passing: true },
  );
}
