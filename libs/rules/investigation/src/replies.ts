import {
  AGREEMENTS,
  CONFIDENCE_LEVELS,
  looseEnum,
  looseList,
  MAX_HYPOTHESIS_CHARACTERS,
  QUOTA_SPENT,
  type Analysis,
  type Hypothesis,
  type InvestigationEvent,
  type RoundOutcome,
  type RoundResult,
  type StepReview,
} from '@inquest/contracts';
import {
  NO_SPEND,
  readReply,
  Sentence,
  withoutThoughts,
  type Replied,
} from '@inquest/rules/attempt';
import { abridge, counted, oneLine } from '@inquest/text';
import { z } from 'zod';
import { findHypothesis, nextHypothesisId, standings } from './hypotheses';
import { markInvented } from './invented-references';
import { currentEntries, type Investigation } from './state';

/** Every live hypothesis is in every prompt, so a model may not pile them up. */
const MAX_PROPOSED = 6;
const MAX_PROPOSED_A_STEP = 3;
const PROPOSAL =
  /^[\s>*_\d.)-]{0,12}proposed hypothesis[*_]*:[*_]* *(\S.*)$/gim;

/** Only the level must be valid. A missing or unknown one is never replaced by a default. */
const Verdict = z.object({
  confidence: looseEnum(CONFIDENCE_LEVELS),
  agreement: looseEnum(AGREEMENTS).nullable().catch(null),
  blind_spots: looseList(Sentence, 64, String).catch([]),
  reason: Sentence.catch(''),
});

type Failure = Extract<Analysis, { status: 'failed' }>;

/** What a finished attempt adds. Nothing, if no step is waiting for it. */
export function recordReply(
  investigation: Investigation,
  {
    attempt_id,
    outcome,
    spend,
  }: Pick<RoundResult, 'attempt_id' | 'outcome' | 'spend'>,
): InvestigationEvent[] {
  for (const { step, analysis, review } of investigation.entries) {
    const finished = {
      step_number: step.step_number,
      revision: step.revision,
      spend,
    };
    if (analysis?.attempt_id === attempt_id && !analysis.outcome) {
      const read = readAnalysis(investigation, outcome);
      return [
        ...read.proposed.map((each) => ({
          type: 'HypothesisStated' as const,
          ...each,
        })),
        { type: 'AnalysisFinished', ...finished, outcome: read.analysis },
      ];
    }
    if (review?.attempt_id === attempt_id && !review.outcome) {
      const verdict =
        outcome.kind === 'replied'
          ? readReview(outcome)
          : unreviewed(
              'failed',
              review.model.name,
              failure(investigation, outcome).message,
            );
      return [{ type: 'ReviewFinished', ...finished, outcome: verdict }];
    }
  }
  return [];
}

/** Any reply that is awaited may hang on the message, so each fails rather than keep its caller waiting. */
export function afterDeadLetter(
  investigation: Investigation,
  message_id: string,
): InvestigationEvent[] {
  const message = `A fault in inquest kept message ${message_id} from being handled.`;
  const broken = {
    outcome: { kind: 'broken', message },
    spend: NO_SPEND,
  } as const;
  return investigation.entries
    .flatMap(({ analysis, review }) => [analysis, review])
    .flatMap((asked) =>
      asked && !asked.outcome
        ? recordReply(investigation, {
            ...broken,
            attempt_id: asked.attempt_id,
          })
        : [],
    );
}

function readAnalysis(
  investigation: Investigation,
  outcome: RoundOutcome,
): { analysis: Analysis; proposed: Hypothesis[] } {
  if (outcome.kind !== 'replied')
    return { analysis: failure(investigation, outcome), proposed: [] };
  const { model, cut_off } = outcome;
  const text = withoutThoughts(outcome.text);
  if (!text) {
    const cause = cut_off
      ? 'used its whole output limit on thinking'
      : 'gave an empty answer';
    return { analysis: modelFailed(`${model} ${cause}.`), proposed: [] };
  }
  // The last line of a reply that was cut off may be half a sentence.
  const proposed = proposals(
    investigation,
    cut_off ? text.slice(0, text.lastIndexOf('\n') + 1) : text,
  );
  const { text: marked, invented } = markInvented(investigation, text);
  const warnings = [
    ...outcome.warnings,
    ...(invented.length > 0
      ? [
          `The analysis cites what its model was not given: ${abridge(invented.join(', '), 300)}.`,
        ]
      : []),
    ...(cut_off ? ['The analysis was cut off at the output limit.'] : []),
  ];
  const proposed_ids = proposed.map(({ id }) => id);
  return {
    analysis: {
      status: 'replied',
      text: marked,
      model,
      proposed_ids,
      warnings,
    },
    proposed,
  };
}

function proposals(investigation: Investigation, reply: string): Hypothesis[] {
  const known = investigation.hypotheses;
  const waiting = standings(known, currentEntries(investigation)).filter(
    ({ status }) => status === 'proposed',
  );
  const room = Math.min(MAX_PROPOSED_A_STEP, MAX_PROPOSED - waiting.length);
  const all = [...known];
  for (const [, line = ''] of reply.matchAll(PROPOSAL)) {
    const text = abridge(
      line.replace(/\*\*\s*$/, ''),
      MAX_HYPOTHESIS_CHARACTERS / 8,
    );
    if (all.length - known.length >= room || findHypothesis(all, text))
      continue;
    all.push({
      id: nextHypothesisId(all),
      text,
      author: 'model',
      revises: null,
    });
  }
  return all.slice(known.length);
}

function readReview(reply: Replied): StepReview {
  const reading = readReply(reply, 'confidence', Verdict);
  if ('value' in reading)
    return { status: 'assessed', model: reply.model, ...reading.value };
  const said = abridge(withoutThoughts(reply.text), 2000);
  const reason = `The reviewer gave no valid level (${oneLine(reading.fault)}) and said: ${said}`;
  return unreviewed('not_assessed', reply.model, reason);
}

export const unreviewed = (
  status: 'failed' | 'not_assessed',
  model: string,
  reason: string,
): StepReview => ({
  status,
  model,
  confidence: null,
  agreement: null,
  blind_spots: [],
  reason,
});

const modelFailed = (message: string): Failure => ({
  status: 'failed',
  code: 'model_failed',
  message,
});

function failure(
  { max_tokens = 0 }: Investigation,
  outcome: Exclude<RoundOutcome, Replied>,
): Failure {
  switch (outcome.kind) {
    case 'faulted':
    case 'broken':
      return modelFailed(outcome.message);
    case 'unknown':
      return modelFailed(
        'The executor stopped during the request, which may have been charged.',
      );
    case 'cancelled':
      return modelFailed('The request was cancelled.');
    case 'over_budget':
      return {
        status: 'failed',
        code: 'budget_spent',
        message:
          outcome.limit === 'daily_tokens'
            ? QUOTA_SPENT
            : `The request does not fit the investigation's limit of ${counted(max_tokens, 'token')}. Raise it with --max-tokens.`,
      };
  }
}
