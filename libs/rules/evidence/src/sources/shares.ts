import {
  COMMITS_PATH,
  DIFF_PATH,
  INCLUDED_FOLDER,
  isUnder,
  LIVE_FOLDER,
  UNCOMMITTED_PATH,
} from './names';

/** The kinds of source. Each has its share of the passages, and the best line of one that leads joins the query. */
export const SOURCE_KINDS = [
  { under: INCLUDED_FOLDER, share: 2, leads: true },
  // One sample of a metric says nothing. The comparison speaks for those.
  { under: LIVE_FOLDER, share: 1, except: /^\{"time":"[^"]+","metric":/ },
  { under: COMMITS_PATH, share: 1 },
  { under: DIFF_PATH, share: 1 },
  { under: UNCOMMITTED_PATH, share: 1 },
];
const WORKSPACE_SHARE = 3;

/** Merges passages, each kind in its own order, so that the best of every kind comes early. */
export function interleave<Passage extends { path: string }>(
  ofSources: Passage[],
  ofWorkspace: Passage[],
): Passage[] {
  const turns = (passages: Passage[], share: number) =>
    passages.map((passage, rank) => ({ passage, turn: rank / share }));
  return [
    ...SOURCE_KINDS.flatMap(({ under, share }) =>
      turns(
        ofSources.filter(({ path }) => isUnder(under, path)),
        share,
      ),
    ),
    ...turns(ofWorkspace, WORKSPACE_SHARE),
  ]
    .sort((a, b) => a.turn - b.turn)
    .map(({ passage }) => passage);
}
