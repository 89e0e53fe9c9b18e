import {
  confidenceRank,
  type Advice,
  type HypothesisView,
  type RecordedStep,
} from '@inquest/contracts';
import { fileRange } from './input/files';
import { weighRivals } from './rivals';

const STALLED_STEPS = 3;
const SPRAWLING_STEPS = 10;
const MAX_FILES_NAMED = 10;

const SUGGESTIONS = {
  fork: 'Fork from an earlier step and try another hypothesis.',
  narrow: 'Narrow the question.',
  review: 'Ask for an independent review.',
};

export const filesChecked = (steps: readonly RecordedStep[]): string[] => [
  ...new Set(steps.flatMap(({ files }) => files.map(({ path }) => path))),
];

export const relevantFiles = (steps: readonly RecordedStep[]): string[] => [
  ...new Set(steps.flatMap(({ relevant_files }) => relevant_files)),
];

/** Whether to conclude. It is worked out from the record, and never asked of a model. */
export function advise(
  steps: readonly RecordedStep[],
  hypotheses: readonly HypothesisView[],
): Advice {
  const { confidence = 'exploring', hypothesis_id } = steps.at(-1) ?? {};
  const isSure = confidenceRank(confidence) >= confidenceRank('high');
  const unread = unexamined(steps);
  const rut = isSure ? undefined : rutOf(steps);
  const rivals = weighRivals(hypotheses, hypothesis_id);
  const reasons = [
    !isSure && `Confidence is ${confidence}, which is below high.`,
    !hypothesis_id && 'No hypothesis is held.',
    ...hypotheses
      .filter(({ id, contradicted }) => id === hypothesis_id && contradicted)
      .map((each) => `${contradiction(each)} Support, revise or refute it.`),
    ...rivals.reasons,
    unread.length > 0 && `Relevant but not yet checked: ${someOf(unread)}.`,
    rut && `${rut.sign} ${SUGGESTIONS[rut.suggestion]}`,
  ].filter((reason) => typeof reason === 'string');
  return {
    ready_to_conclude: reasons.length === 0,
    reasons,
    notes: rivals.notes,
    stuck: rut !== undefined,
    suggestion: rut?.suggestion ?? (rivals.has_untested ? 'challenge' : null),
  };
}

function contradiction({ id, steps_against, verdicts }: HypothesisView) {
  const verdict = verdicts.find(({ open }) => open);
  if (!verdict) return `Step ${steps_against.at(-1)} contradicts ${id}.`;
  const isVerified = verdict.evidence.some(
    ({ stance, status }) => stance === 'contradicts' && status === 'verified',
  );
  return `A challenge found ${isVerified ? '' : 'provisional '}evidence against ${id}.`;
}

export function someOf(names: readonly string[]): string {
  const more = names.length - MAX_FILES_NAMED;
  return (
    names.slice(0, MAX_FILES_NAMED).join(', ') +
    (more > 0 ? ` and ${more} more` : '')
  );
}

/** A range counts for its file, and a file for the folders that it is in. */
function unexamined(steps: readonly RecordedStep[]): string[] {
  const examined = new Set(
    filesChecked(steps).flatMap((typed) => [
      '.',
      ...fileRange(typed)
        .path.split('/')
        .map((_, depth, names) => names.slice(0, depth + 1).join('/')),
    ]),
  );
  return relevantFiles(steps).filter(
    (typed) => !examined.has(fileRange(typed).path.replace(/\/$/, '')),
  );
}

function rutOf(
  steps: readonly RecordedStep[],
): { sign: string; suggestion: keyof typeof SUGGESTIONS } | undefined {
  const last = steps.at(-1);
  if (!last) return undefined;
  const long_ago = steps.at(-SPRAWLING_STEPS);
  if (long_ago && last.total_steps > long_ago.total_steps) {
    return {
      sign: `The estimate is still growing after ${steps.length} steps.`,
      suggestion: 'narrow',
    };
  }
  const ranks = steps
    .slice(-STALLED_STEPS)
    .map(({ confidence }) => confidenceRank(confidence));
  const hasRisen = ranks.some(
    (rank, index) => rank > (ranks[index - 1] ?? rank),
  );
  if (ranks.length < STALLED_STEPS || hasRisen) return undefined;
  return {
    sign: `Confidence has not risen in ${STALLED_STEPS} steps.`,
    suggestion: last.confidence === 'medium' ? 'review' : 'fork',
  };
}
