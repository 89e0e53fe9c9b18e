import { sum } from '@inquest/prelude';
import { markdownTable } from '@inquest/text';
import { HANDED_PASSAGES, type Outcome } from './evaluate';
import { partOf, PARTS } from './questions';

type Measure = (gold: string[], ranked: string[]) => boolean;

const any =
  (top: number): Measure =>
  (gold, ranked) =>
    gold.some((path) => ranked.slice(0, top).includes(path));
const all =
  (top: number): Measure =>
  (gold, ranked) =>
    gold.every((path) => ranked.slice(0, top).includes(path));

const MEASURES = {
  'Top 1, any': any(1),
  'Top 5, any': any(5),
  'Top 1, all': all(1),
  'Top 5, all': all(5),
};

/** Markdown: for each source and part, inquest's share of hits with the baseline's in brackets. */
export function table(outcomes: Outcome[]): string {
  const head = ['Source', 'Part', 'Questions', ...Object.keys(MEASURES)];
  head.push(`Tokens in ${HANDED_PASSAGES} passages`);
  const rows: string[][] = [];
  for (const source of new Set(outcomes.map(sourceOf))) {
    const own = outcomes.filter((outcome) => sourceOf(outcome) === source);
    rows.push([source, 'all', ...figures(own)]);
    for (const part of PARTS) {
      const some = own.filter(({ question }) => partOf(question) === part);
      if (some.length > 0) rows.push([source, part, ...figures(some)]);
    }
  }
  return markdownTable(head, rows);
}

/** Subsets of one benchmark count as that benchmark. */
const sourceOf = ({ question }: Outcome) =>
  question.source.replace(/-(?:lite|verified)$/, '');

function figures(outcomes: Outcome[]): string[] {
  const share = (measure: Measure, ranker: 'inquest' | 'baseline') => {
    const hits = outcomes.filter((outcome) =>
      measure(outcome.question.gold_files, outcome[ranker]),
    );
    return ((100 * hits.length) / outcomes.length).toFixed(1);
  };
  const tokens = sum(outcomes, (outcome) => outcome.tokens);
  return [
    String(outcomes.length),
    ...Object.values(MEASURES).map(
      (measure) =>
        `${share(measure, 'inquest')} (${share(measure, 'baseline')})`,
    ),
    (tokens / outcomes.length).toFixed(0),
  ];
}
