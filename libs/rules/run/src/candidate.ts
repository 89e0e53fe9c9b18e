import {
  looseEnum,
  Stance,
  type Artifact,
  type Candidate,
  type Citation,
} from '@inquest/contracts';
import {
  faultOf,
  listOf,
  Sentence,
  type Reading,
} from '@inquest/rules/attempt';
import { anchorIn, findQuote } from '@inquest/rules/evidence';
import { abridge, lineRange } from '@inquest/text';
import { z } from 'zod';
import { stanceFaults } from './challenge/run';

/** Anything shorter is in almost every file, and proves nothing. */
const MIN_QUOTE_CHARACTERS = 4;

export const Id = z.string().trim().min(1).max(40);

const Quotation = z.object({
  artifact_id: Sentence,
  quote: z.string(),
  path: z.string().nullish(),
});

/** A candidate as a model writes it. */
export const Draft = z.object({
  answer: Sentence,
  claims: listOf(
    z.object({
      id: Id,
      text: Sentence,
      requirement_ids: listOf(Id),
      citations: listOf(Quotation, 12),
      stance: looseEnum(Stance.options).optional().catch(undefined),
    }),
  ),
  steps: listOf(
    z.object({
      id: Id,
      action: Sentence,
      files: listOf(Sentence),
      depends_on: listOf(Id),
      done_when: Sentence,
      risk: Sentence,
      claim_ids: listOf(Id),
    }),
  ),
  assumptions: listOf(Sentence),
  open_points: listOf(Sentence),
  unresolved: listOf(z.object({ requirement_id: Id, reason: Sentence })),
});
export type Draft = z.infer<typeof Draft>;

export interface Assignment {
  candidate_id: string;
  requirement_ids: string[];
  needs_steps: boolean;
  needs_stances: boolean;
  /** All that the job read or was handed. */
  artifacts: Artifact[];
}

/** The host's checks: references, coverage, and that every quote is in its artifact. */
export function checkDraft(
  draft: Draft,
  assignment: Assignment,
): Reading<Candidate> {
  const faults: string[] = [];
  const only =
    assignment.requirement_ids.length === 1 ? assignment.requirement_ids : [];
  const claims = draft.claims.map(({ stance, ...claim }) => ({
    ...claim,
    ...(assignment.needs_stances && { stance }),
    requirement_ids:
      claim.requirement_ids.length > 0 ? claim.requirement_ids : only,
    citations: claim.citations.flatMap((quotation) => {
      const cited = cite(quotation, assignment.artifacts);
      if ('fault' in cited) faults.push(`Claim ${claim.id}: ${cited.fault}`);
      return 'value' in cited ? [cited.value] : [];
    }),
  }));
  const { answer, steps, assumptions, open_points, unresolved } = draft;
  const candidate = {
    id: assignment.candidate_id,
    answer,
    claims,
    steps,
    assumptions,
    open_points,
    unresolved,
  };
  faults.push(
    ...coverageFaults(candidate, assignment),
    ...stepFaults(candidate, assignment),
    ...(assignment.needs_stances ? claims.flatMap(stanceFaults) : []),
  );
  return faults.length > 0 ? faultOf(faults) : { value: candidate };
}

function cite(
  { artifact_id, quote, path }: z.infer<typeof Quotation>,
  artifacts: Artifact[],
): Reading<Citation> {
  const artifact = artifacts.find(({ id }) => id === artifact_id);
  if (!artifact)
    return {
      fault: `"${abridge(artifact_id, 80)}" is not an artifact that you read or were handed.`,
    };
  if (path && !path.includes(artifact.path))
    return { fault: `${artifact_id} is from ${artifact.path}, not ${path}.` };
  if (quote.replace(/\s/g, '').length < MIN_QUOTE_CHARACTERS)
    return { fault: 'a quote is too short to show anything.' };
  const [match] = findQuote(artifact.text, quote);
  if (!match) {
    return {
      fault: `the quote "${abridge(quote, 120)}" is not in ${artifact_id} (${lineRange(artifact)}).`,
    };
  }
  return {
    value: {
      kind: artifact.kind,
      anchor: anchorIn(artifact, {
        start_line: artifact.start_line + match.start_line - 1,
        end_line: artifact.start_line + match.end_line - 1,
      }),
      path: artifact.path,
      start_line: artifact.start_line + match.start_line - 1,
      end_line: artifact.start_line + match.end_line - 1,
      quote: match.quote,
      digest: artifact.file_digest,
      artifact_id,
      status: 'current',
    },
  };
}

const repeated = (items: { id: string }[]) =>
  items
    .filter(
      ({ id }, index) => items.findIndex((item) => item.id === id) < index,
    )
    .map(({ id }) => `The id ${id} is used twice.`);

function coverageFaults(
  { claims, unresolved }: Candidate,
  { requirement_ids }: Assignment,
): string[] {
  const named = new Set([
    ...claims.flatMap((claim) => claim.requirement_ids),
    ...unresolved.map((gap) => gap.requirement_id),
  ]);
  return [
    ...(claims.length === 0 ? ['The answer rests on no claim.'] : []),
    ...repeated(claims),
    ...[...named]
      .filter((id) => !requirement_ids.includes(id))
      .map(
        (id) =>
          `${id} is not one of your requirements (${requirement_ids.join(', ')}).`,
      ),
    ...requirement_ids
      .filter((id) => !named.has(id))
      .map(
        (id) =>
          `Requirement ${id} has no claim, and is not listed under "unresolved".`,
      ),
  ];
}

function stepFaults(
  { steps, claims }: Candidate,
  { needs_steps }: Assignment,
): string[] {
  if (needs_steps && steps.length === 0)
    return ['The problem asks for a plan, but there are no "steps".'];
  return [
    ...repeated(steps),
    ...steps.flatMap(({ id, claim_ids, depends_on }, index) => [
      ...(claim_ids.length === 0
        ? [`Step ${id} names no claim that it rests on.`]
        : []),
      ...claim_ids
        .filter((claim_id) => !claims.some((claim) => claim.id === claim_id))
        .map(
          (claim_id) =>
            `Step ${id} names ${claim_id}, which is not one of your claims.`,
        ),
      ...depends_on
        .filter(
          (other) => !steps.slice(0, index).some((step) => step.id === other),
        )
        .map(
          (other) =>
            `Step ${id} depends on ${other}, which is not an earlier step.`,
        ),
    ]),
  ];
}
