import type { Repository } from '../git/repository';
import type { Ranked, Ranker, RankRequest } from './indexes';

/** Each index has scores of its own, so every repository's best passage comes before any second best. */
export async function rankAcross(
  ranker: Ranker,
  repositories: Repository[],
  request: Omit<RankRequest, 'root' | 'fixed_as'>,
): Promise<Ranked> {
  const rankings: Ranked[] = [];
  for (const { tree, prefix, git_url, path, commit } of repositories) {
    const fixed_as = commit && `${git_url ?? path}@${commit}`;
    const ranked = await ranker.rank({ ...request, root: tree.root, fixed_as });
    const passages = ranked.passages.map((passage) => ({
      ...passage,
      path: prefix + passage.path,
    }));
    const skips = ranked.skips.map((skip) => ({
      ...skip,
      path: prefix + skip.path,
    }));
    rankings.push({ ...ranked, passages, skips });
  }
  const best = (from: number, to?: number) =>
    rankings
      .flatMap(({ passages }) => passages.slice(from, to))
      .sort((a, b) => b.score - a.score);
  const [first, second] = rankings;
  if (first && !second) return first;
  return {
    passages: [...best(0, 1), ...best(1)].slice(0, request.limit),
    weights: new Map(
      rankings.toReversed().flatMap(({ weights }) => [...weights]),
    ),
    skips: rankings.flatMap(({ skips }) => skips),
    is_building: rankings.some(({ is_building }) => is_building),
    lines: first?.lines ?? [],
  };
}

/** What follows the outline. */
export const repositoriesMap = ([, ...further]: Repository[]): string[] =>
  further.length > 0
    ? [`Other repositories: ${further.map(({ prefix }) => prefix).join(', ')}`]
    : [];
