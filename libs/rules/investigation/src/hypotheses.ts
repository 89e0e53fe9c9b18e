import {
  confidenceRank,
  type Hypothesis,
  type HypothesisView,
  type StepEntry,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { oneLine } from '@inquest/text';

export const isAlive = ({ status }: HypothesisView): boolean =>
  status !== 'refuted' && status !== 'superseded';

const wording = (text: string) =>
  oneLine(text).toLowerCase().replace(/\.$/, '');

/** The hypothesis with this id or text. Case, spacing and a full stop make no new one. */
export function findHypothesis(
  hypotheses: readonly Hypothesis[],
  said: string,
): Hypothesis | undefined {
  const wanted = wording(said);
  return hypotheses.find(
    ({ id, text }) => id.toLowerCase() === wanted || wording(text) === wanted,
  );
}

/** A fork can leave gaps, so it counts on from the last id. */
export const nextHypothesisId = (hypotheses: readonly Hypothesis[]): string =>
  `H${Number(hypotheses.at(-1)?.id.slice(1) ?? 0) + 1}`;

const proposedIn = ({ analysis }: StepEntry): string[] =>
  analysis?.outcome?.status === 'replied' ? analysis.outcome.proposed_ids : [];

/** The hypotheses that the entries speak of, and those that they revise. */
export function mentionedIn(
  entries: readonly StepEntry[],
  hypotheses: readonly Hypothesis[],
): Hypothesis[] {
  const ids = new Set(
    entries.flatMap((entry) => {
      const { hypothesis_id, rival_ids, supports, contradicts, refutes } =
        entry.step;
      return [
        hypothesis_id,
        rival_ids,
        supports,
        contradicts,
        refutes,
        proposedIn(entry),
      ].flat();
    }),
  );
  for (const { id, revises } of hypotheses.toReversed())
    if (ids.has(id)) ids.add(revises);
  return hypotheses.filter(({ id }) => ids.has(id));
}

/**
 * Where each hypothesis stands after these steps. It is replayed rather than stored, so that a
 * revised step takes back all that it once said.
 */
export function standings(
  hypotheses: readonly Hypothesis[],
  steps: readonly StepEntry[],
): HypothesisView[] {
  const views = new Map(hypotheses.map((each) => [each.id, unmentioned(each)]));
  const view = (id: string) => present(views.get(id), id);
  // One that only a replaced revision held hands on what it revised.
  const revises = ({ revises: from }: HypothesisView, id: string): boolean =>
    from === id ||
    (from !== null &&
      view(from).confidence_history.length === 0 &&
      revises(view(from), id));
  let held: HypothesisView | undefined;

  for (const entry of steps) {
    const { step_number, hypothesis_id, confidence, ...step } = entry.step;
    const earlier = held;
    if (earlier?.status === 'validated') earlier.status = 'active';
    held = hypothesis_id ? view(hypothesis_id) : undefined;
    if (held) {
      const isNew = held.confidence_history.length === 0;
      if (isNew && earlier && revises(held, earlier.id))
        end(earlier, 'superseded');
      const isSure = confidenceRank(confidence) >= confidenceRank('very_high');
      held.status = isSure ? 'validated' : 'active';
      held.confidence = confidence;
      held.confidence_history.push({ step_number, confidence });
    }
    for (const rival of step.rival_ids.map(view))
      if (rival !== held) rival.status = 'active';
    for (const supported of step.supports.map(view)) {
      supported.steps_for.push(step_number);
      supported.contradicted = false;
    }
    for (const opposed of [...step.contradicts, ...step.refutes].map(view)) {
      opposed.steps_against.push(step_number);
      opposed.contradicted = isAlive(opposed);
    }
    for (const refuted of step.refutes.map(view)) end(refuted, 'refuted');
    for (const proposed of proposedIn(entry).map(view))
      if (proposed.status === 'superseded') proposed.status = 'proposed';
  }
  return [...views.values()];
}

function end(hypothesis: HypothesisView, status: 'refuted' | 'superseded') {
  hypothesis.status = status;
  hypothesis.contradicted = false;
}

/** One that only a replaced revision spoke of stays like this. */
const unmentioned = (hypothesis: Hypothesis): HypothesisView => ({
  ...hypothesis,
  status: 'superseded',
  confidence: 'exploring',
  confidence_history: [],
  steps_for: [],
  steps_against: [],
  contradicted: false,
  verdicts: [],
});
