import { closest, distance } from 'fastest-levenshtein';

/** The candidate that is a slip of the fingers away, if any. */
export function nearest(
  typed: string,
  candidates: string[],
): string | undefined {
  const lower = typed.toLowerCase();
  const options = candidates.map((candidate) => candidate.toLowerCase());
  if (options.length === 0) return undefined;
  const best = closest(lower, options);
  const near = distance(lower, best) <= Math.min(2, lower.length / 2);
  return near ? candidates[options.indexOf(best)] : undefined;
}
