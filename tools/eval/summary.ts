import {
  bullets,
  inertLine,
  markdownTable,
  printable,
  thousands,
} from '@inquest/text';
import { tokenStatus, type Pair } from './pairs';
import type { Slot, Trial } from './trial';

const HEAD = [
  'Problem',
  'Arm',
  'Phase',
  'Gold files',
  'Valid citations',
  'Unresolved',
  'Requests',
  'Tokens',
  'Seconds',
];

export const roundName = ({ problem_id, repeat }: Omit<Slot, 'arm'>): string =>
  inertLine(repeat > 1 ? `${problem_id}, repeat ${repeat}` : problem_id);

/** Markdown: the trials in the order that they ran, then what failed and what cannot be compared. */
export function summary(trials: Trial[], pairs: Pair[]): string {
  const list = (title: string, items: string[]) =>
    items.length > 0 ? [`${title}:\n\n${bullets(items)}`] : [];
  return printable(
    [
      markdownTable(HEAD, trials.map(row)),
      ...list(
        'Failed',
        trials.flatMap((trial) =>
          trial.failure
            ? `${roundName(trial)}, ${trial.arm}: ${inertLine(trial.failure)}`
            : [],
        ),
      ),
      ...list(
        'Incomparable',
        pairs
          .filter(({ comparable }) => !comparable)
          .map(
            (pair) =>
              `${roundName(pair)}, ${pair.arms.join(' and ')}: ${pair.reasons.join('; ')}`,
          ),
      ),
    ].join('\n\n'),
  );
}

function row(trial: Trial): string[] {
  const { arm, run, failure } = trial;
  const start = [roundName(trial), arm];
  if (!run) return [...start, 'not started', ...HEAD.slice(3).map(() => '')];
  return [
    ...start,
    run.phase + (failure ? ' (failed)' : ''),
    `${run.gold_files_cited.length} of ${run.gold_files.length}`,
    `${run.valid_citations} of ${run.citations}`,
    String(run.unresolved.length),
    String(run.requests),
    `${thousands(run.tokens)} ${tokenStatus(run)}`,
    run.wall_seconds.toFixed(1),
  ];
}
