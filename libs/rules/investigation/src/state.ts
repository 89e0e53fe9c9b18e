import type {
  Challenge,
  Hypothesis,
  InvestigationPhase,
  Refusal,
  StepDraft,
  StepEntry,
  StepRef,
} from '@inquest/contracts';
import { distinctBy, present } from '@inquest/prelude';

/** Only what was said is kept. Statuses, confidence and advice are worked out from it. */
export interface Investigation {
  id: string;
  created_at?: number;
  updated_at?: number;
  forked_from?: { id: string; at_step: number };
  /** Every revision of every step, in the order recorded. */
  entries: StepEntry[];
  hypotheses: Hypothesis[];
  challenges: Challenge[];
  attempt_count: number;
  max_tokens?: number;
}

export const noSuchInvestigation = (id: string): Refusal => ({
  code: 'not_found',
  message: `There is no investigation ${id}. \`inquest list\` shows those there are.`,
});

export const isEntry = ({ step }: StepEntry, ref: StepRef) =>
  step.step_number === ref.step_number && step.revision === ref.revision;

export const entryAt = ({ entries }: Investigation, ref: StepRef): StepEntry =>
  present(
    entries.findLast((entry) => isEntry(entry, ref)),
    'the step',
  );

/** The latest revision of each step, by number. */
export const currentEntries = ({ entries }: Investigation): StepEntry[] =>
  distinctBy(entries, (entry) => entry.step.step_number).sort(
    (a, b) => a.step.step_number - b.step.step_number,
  );

/** Without what was recorded after the entry, so that a step always has the same prompt and result. */
export const through = (
  investigation: Investigation,
  entry: StepEntry,
): Investigation => {
  const index = investigation.entries.indexOf(entry);
  return {
    ...investigation,
    entries: investigation.entries.slice(0, index + 1),
    challenges: investigation.challenges.filter(
      ({ outcome }) => outcome && outcome.entry_count <= index,
    ),
  };
};

export const isAnswered = ({ analysis, review }: StepEntry): boolean =>
  [analysis, review].every((asked) => !asked || asked.outcome);

export const investigationPhase = (
  investigation: Investigation,
): InvestigationPhase =>
  currentEntries(investigation).at(-1)?.step.next_step_required === false
    ? 'concluded'
    : 'open';

export const openingQuestion = (investigation: Investigation): string =>
  currentEntries(investigation)[0]?.step.step ?? '';

export const lastRealModel = ({ entries }: Investigation): string | undefined =>
  entries.findLast(({ analysis }) => analysis?.model.metered)?.analysis?.model
    .name;

/** The entry that the draft repeats, if it does. */
export function entrySentAs(
  investigation: Investigation,
  { idempotency_key, fingerprint, step_number }: StepDraft,
  is_repeat: boolean,
): StepEntry | undefined {
  const { entries } = investigation;
  const keyed = idempotency_key
    ? entries.find(({ step }) => step.idempotency_key === idempotency_key)
    : undefined;
  const standing = currentEntries(investigation).slice(step_number ? 0 : -1);
  return (
    keyed ??
    (is_repeat ? entries : standing).findLast(
      ({ step }) =>
        step.fingerprint === fingerprint &&
        step.step_number === (step_number ?? step.step_number),
    )
  );
}
