import type {
  Challenge,
  HypothesisView,
  InvestigationCommand,
  InvestigationEvent,
  StepEntry,
  Variant,
} from '@inquest/contracts';
import { isAlive, mentionedIn, standings } from '../hypotheses';
import { currentEntries, type Investigation } from '../state';

export function recordChallenge(
  { entries, challenges }: Investigation,
  { challenge, outcome }: Variant<InvestigationCommand, 'RecordChallenge'>,
): InvestigationEvent[] {
  const { run_id } = challenge;
  const known = challenges.find((each) => each.run_id === run_id);
  // An imported run may name an investigation that stayed behind.
  if (entries.length === 0 || known?.outcome) return [];
  const events: InvestigationEvent[] = [];
  if (!known) events.push({ type: 'ChallengeStarted', ...challenge });
  if (outcome) events.push({ type: 'ChallengeFinished', run_id, ...outcome });
  return events;
}

/** Where each hypothesis stands after the steps and the challenges. */
export function hypothesesOf(investigation: Investigation): HypothesisView[] {
  const { entries, hypotheses } = investigation;
  return standings(
    mentionedIn(entries, hypotheses),
    currentEntries(investigation),
  ).map((hypothesis) => withVerdicts(investigation, hypothesis));
}

/** The latest verdict with evidence stands, and a contradiction in it waits for a later step. */
function withVerdicts(
  investigation: Investigation,
  hypothesis: HypothesisView,
): HypothesisView {
  const { entries, challenges } = investigation;
  const found = challenges.flatMap(({ run_id, outcome }) =>
    outcome
      ? outcome.verdicts
          .filter(({ hypothesis_id }) => hypothesis_id === hypothesis.id)
          .map((each) => ({ ...each, run_id, since: outcome.entry_count }))
      : [],
  );
  const standing = found.findLast(({ evidence }) => evidence.length > 0);
  const isOpen =
    standing !== undefined &&
    standing.verdict !== 'supported' &&
    isAlive(hypothesis) &&
    !currentEntries(investigation).some(
      (entry) =>
        entry.step.supports.includes(hypothesis.id) &&
        entries.indexOf(entry) >= standing.since,
    );
  return {
    ...hypothesis,
    contradicted: hypothesis.contradicted || isOpen,
    verdicts: found.map(({ hypothesis_id, since, ...verdict }) => ({
      ...verdict,
      open: isOpen && verdict.run_id === standing.run_id,
    })),
  };
}

/** Those that had ended before the first step that a fork leaves out, placed among the steps it keeps. */
export function challengesForFork(
  { entries, challenges }: Investigation,
  at_step: number,
  kept: StepEntry[],
): Challenge[] {
  return challenges.flatMap(({ outcome, ...challenge }) => {
    const before = entries.slice(0, outcome?.entry_count);
    if (!outcome || before.some(({ step }) => step.step_number > at_step))
      return [];
    const entry_count = kept.filter((entry) => before.includes(entry)).length;
    return [{ ...challenge, outcome: { ...outcome, entry_count } }];
  });
}
