import type {
  Hypothesis,
  InvestigationEvent,
  RecordedStep,
  StepDraft,
} from '@inquest/contracts';
import { invalid, type Checked } from '@inquest/input';
import { findHypothesis, nextHypothesisId, standings } from './hypotheses';
import { currentEntries, type Investigation } from './state';

/** Fills in what the draft left out, and turns its hypotheses into ids. */
export function recordStep(
  investigation: Investigation,
  draft: StepDraft,
): Checked<{ step: RecordedStep; events: InvestigationEvent[] }> {
  const entries = currentEntries(investigation);
  const last = entries.at(-1)?.step;
  const { hypothesis, rivals, ...given } = draft;
  const { step_number = (last?.step_number ?? 0) + 1 } = draft;
  // What is left out carries over from the step before, or from the revision that is replaced.
  const base = entries.findLast(
    ({ step }) => step.step_number <= step_number,
  )?.step;
  const current_id = base?.hypothesis_id ?? null;

  const hypotheses = [...investigation.hypotheses];
  const state = (text: string, revises: string | null): string => {
    const known = findHypothesis(hypotheses, text);
    if (known) return known.id;
    const id = nextHypothesisId(hypotheses);
    hypotheses.push({ id, text, author: 'caller', revises });
    return id;
  };
  const named_id = hypothesis ? state(hypothesis, current_id) : current_id;
  const rival_ids = rivals.map((text) => state(text, null));
  const stated = hypotheses.slice(investigation.hypotheses.length);
  const refusal = badReference(draft, investigation.hypotheses, stated);
  if (refusal) return refusal;

  const refutes = [...new Set(draft.refutes)];
  const contradicts = [...new Set(draft.contradicts)].filter(
    (id) => !refutes.includes(id),
  );
  const against = [...contradicts, ...refutes];
  const hypothesis_id =
    named_id && refutes.includes(named_id) ? null : named_id;
  const isImplied =
    draft.supports.length + against.length === 0 ||
    stated.some(({ id }) => id === hypothesis_id && !against.includes(id));
  const implied = hypothesis_id && isImplied ? [hypothesis_id] : [];
  const kept = hypothesis_id === current_id ? base?.confidence : undefined;
  const wasRefuted = standings(
    investigation.hypotheses,
    entries.filter(({ step }) => step.step_number < step_number),
  ).some(({ id, status }) => id === hypothesis_id && status === 'refuted');

  const step: RecordedStep = {
    ...given,
    step_number,
    revision: base?.step_number === step_number ? base.revision + 1 : 1,
    total_steps: Math.max(
      draft.total_steps ?? last?.total_steps ?? 0,
      step_number,
    ),
    hypothesis_id,
    confidence: draft.confidence ?? kept ?? 'exploring',
    rival_ids,
    supports: [...new Set([...draft.supports, ...implied])],
    contradicts,
    refutes,
    warnings: [
      ...draft.warnings,
      ...slips(step_number, draft, base, last),
      ...(wasRefuted
        ? [`${hypothesis_id} had been refuted, and is alive again.`]
        : []),
    ],
  };
  const events: InvestigationEvent[] = [
    ...stated.map((each) => ({ type: 'HypothesisStated' as const, ...each })),
    { type: 'StepRecorded', ...step },
  ];
  return { value: { step, events } };
}

function badReference(
  { hypothesis = '', rivals, supports, contradicts, refutes }: StepDraft,
  known: readonly Hypothesis[],
  stated: readonly Hypothesis[],
) {
  const references = [
    ['hypothesis', [hypothesis], known],
    ['rival', rivals, known],
    ['supports', supports, [...known, ...stated]],
    ['contradicts', contradicts, [...known, ...stated]],
    ['refute', refutes, [...known, ...stated]],
  ] as const;
  for (const [field, said, hypotheses] of references) {
    const unknown = said.find(
      (text) => /^H\d+$/i.test(text) && !findHypothesis(hypotheses, text),
    );
    if (!unknown) continue;
    const ids = hypotheses.map(({ id }) => id).join(', ') || 'none yet';
    return invalid(
      field,
      `${field} names ${unknown}, but the hypotheses are: ${ids}.`,
    );
  }
  const both = supports.find((id) => [...contradicts, ...refutes].includes(id));
  return both === undefined
    ? undefined
    : invalid(
        'supports',
        `supports names ${both}, which the step also counts against. Choose one.`,
      );
}

/** Numbering that is accepted, but may not be what was meant. */
function slips(
  number: number,
  { total_steps = number }: StepDraft,
  base: RecordedStep | undefined,
  last: RecordedStep | undefined,
): string[] {
  const checks: [boolean, string][] = [
    [
      !last && number > 1,
      `This new investigation starts at step ${number}. To continue another, pass its id.`,
    ],
    [
      !!last && number > last.step_number + 1,
      `Step ${number} follows step ${last?.step_number}, which leaves a gap.`,
    ],
    [base?.step_number === number, `This replaces the earlier step ${number}.`],
    [
      number > total_steps,
      `Step ${number} is past the estimate of ${total_steps}, which is now ${number}.`,
    ],
    [
      !!last && !last.next_step_required && number > last.step_number,
      `Step ${last?.step_number} had concluded the investigation; this step reopens it.`,
    ],
  ];
  return checks.filter(([applies]) => applies).map(([, warning]) => warning);
}
