import { sum } from '@inquest/prelude';
import { rarity } from '../bm25';
import { feature, type Feature } from '../feature';
import { featuresOf } from '../features';
import { MAX_QUERY_LENGTH, parseQuery } from '../query';
import { splitTerms, splitWords } from '../terms';
import { LINE_WEIGHTS } from '../weights';
import type { RareLine } from './rare-lines';

const MAX_LITERALS = 8;
/** Two lines that share this much of their words say the same. */
const ALIKE = 0.7;

const TROUBLE =
  /error|exception|fatal|panic|fail|critical|traceback|time(?:d )?out|refused|denied|killed|(?:" |status\W{1,3})5\d\d\b/i;

export type SourceLine = RareLine & { path: string };

/** Patterns, for JavaScript and ripgrep alike, that find the query's times, ids and versions. */
export function literalPatterns(query: string): string[] {
  const words = query.slice(0, MAX_QUERY_LENGTH).match(/\w(?:[\w.:-]*\w)?/g);
  return [...new Set(words)]
    .filter((word) => /\d/.test(word) && word.length >= 3 && word.length <= 80)
    .slice(0, MAX_LITERALS)
    .map((word) => {
      // `14:00` is not the end of `13:14:00`.
      const before = /^\d\d:\d\d/.test(word) ? '[^0-9:]' : '[^0-9]';
      return `(?:^|${before})${word.replaceAll('.', '\\.')}(?:[^0-9]|$)`;
    });
}

/** The lines that match the query, report trouble and are rare, best first and no two alike. */
export function rankLines(
  lines: readonly SourceLine[],
  query: string,
  limit: number,
): SourceLine[] {
  const matches = matchesOf(lines, query);
  const best = matches.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  const { any, trouble, common } = LINE_WEIGHTS;
  const ranked = lines
    .map((line, at) => {
      const interest =
        any +
        (TROUBLE.test(line.text) ? trouble : 0) +
        (matches[at] ?? 0) / best;
      // Squared, because a new user's name alone makes a common line about half as rare as the rarest.
      return { line, score: interest * (common + line.rarity ** 2) };
    })
    .sort((a, b) => b.score - a.score);
  const chosen: { line: SourceLine; words: Set<string> }[] = [];
  for (const { line } of ranked) {
    if (chosen.length === limit) break;
    const words = new Set(splitWords(line.text).filter((w) => !/\d/.test(w)));
    if (!chosen.some((other) => likeness(other.words, words) >= ALIKE))
      chosen.push({ line, words });
  }
  return chosen.map(({ line }) => line);
}

/** A feature of the query, or the pattern of one of its literals. */
type Key = Feature | string;

const isNumber = (text: string) => /^\d+$/.test(text);

/** For each line, the weight of what it holds of the query. A bare number is in any timestamp. */
function matchesOf(lines: readonly SourceLine[], query: string): number[] {
  const weights = new Map<Key, number>(parseQuery(query).weights);
  for (const term of splitTerms(query.slice(0, MAX_QUERY_LENGTH)))
    if (isNumber(term)) weights.delete(feature.term(term));
  const literals = literalPatterns(query).map((pattern) => new RegExp(pattern));
  for (const { source } of literals)
    if (!isNumber(source)) weights.set(source, LINE_WEIGHTS.literal);
  const holders = new Map<Key, number>();
  const held = lines.map(({ text }) => {
    const keys = [
      ...featuresOf('', [text]).ids,
      ...literals.filter((it) => it.test(text)).map(({ source }) => source),
    ].filter((key) => weights.has(key));
    for (const key of keys) holders.set(key, (holders.get(key) ?? 0) + 1);
    return keys;
  });
  const worth = (key: Key) =>
    (weights.get(key) ?? 0) * rarity(holders.get(key) ?? 0, lines.length);
  return held.map((keys) => sum(keys, worth));
}

function likeness(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared / (a.size + b.size - shared || 1);
}
