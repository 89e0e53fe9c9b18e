import type {
  Candidate,
  Citation,
  Claim,
  ReportClaim,
  Step,
} from '@inquest/contracts';
import {
  citationKey,
  citationsOf,
  placeOf,
  UNCHECKED,
} from '@inquest/rules/evidence';
import { abridge, codeSpan, escapeMarkdown } from '@inquest/text';
import { LABEL } from '../answer/statements';
import { currentProposals, offeringsOf } from '../graph';
import { rulingOn, type ClaimRuling } from '../rulings';
import { nodeOf, ROOT_ID, type Proposal, type Run } from '../state';
import { atCommit } from './sources';

export interface Findings {
  answer: string;
  claims: ReportClaim[];
  steps: Step[];
  assumptions: string[];
  open_points: string[];
}

/** The candidates that stand, as one set of claims and steps numbered through. */
export function findingsOf(
  run: Run,
  recheck: (citation: Citation) => Citation[] = (citation) => [citation],
): Findings {
  const findings: Findings = {
    answer: '',
    claims: [],
    steps: [],
    assumptions: [],
    open_points: [],
  };
  const proposals = proposalsToReport(run);
  const rootSpeaks = proposals[0]?.node_id === ROOT_ID;
  const answers: string[] = [];
  const said = new Set<string>();
  for (const proposal of proposals) {
    const { node_id, candidate } = proposal;
    // The root's own answer already takes in those of its parts. Only what it left out is added.
    const isTakenIn = rootSpeaks && node_id !== ROOT_ID;
    const own = candidate.claims.filter(
      (claim) =>
        !isTakenIn ||
        (claim.citations.length > 0 &&
          !claim.citations.every((citation) =>
            said.has(citationKey(citation)),
          )),
    );
    for (const citation of citationsOf({ claims: own }))
      said.add(citationKey(citation));
    const claims = own.map((claim) =>
      grade(claim, rulingOn(run, proposal, claim), node_id, recheck),
    );
    const numbered = renumber(
      { ...relocated(candidate, recheck), claims },
      findings,
    );
    findings.claims.push(...numbered.claims);
    findings.assumptions.push(...candidate.assumptions);
    findings.open_points.push(...candidate.open_points);
    if (isTakenIn) continue;
    findings.steps.push(...numbered.steps);
    const heading = rootSpeaks
      ? ''
      : `### ${escapeMarkdown(abridge(nodeOf(run, node_id).question, 200))}\n\n`;
    answers.push(heading + numbered.answer);
  }
  return { ...findings, answer: answers.join('\n\n') };
}

/** What stands; or, after a replan that came to nothing, the last word of each part that it gave up. */
export function proposalsToReport(run: Run): Proposal[] {
  const standing = offeringsOf(run, nodeOf(run, ROOT_ID));
  return standing.length > 0
    ? standing
    : Object.values(run.nodes).flatMap((node) =>
        currentProposals(run, node).slice(-1),
      );
}

function grade(
  claim: Claim,
  { is_supported, objection }: ClaimRuling,
  node_id: string,
  recheck: (citation: Citation) => Citation[],
): ReportClaim {
  const citations = claim.citations.flatMap(recheck);
  const analytical = citations.length === 0;
  const status = citations.some((citation) => citation.status === 'stale')
    ? 'stale'
    : is_supported && !analytical
      ? 'verified'
      : 'provisional';
  return {
    ...claim,
    citations,
    status,
    analytical,
    node_id,
    ...(objection && { objection }),
  };
}

/** Each `path:line` in the text, as its citation now has it. */
function relocated(
  candidate: Candidate,
  recheck: (citation: Citation) => Citation[],
): Candidate {
  const spelled = (citation: Citation) => codeSpan(placeOf(citation));
  const places = new Map(
    citationsOf(candidate).map((citation) => [
      spelled(citation),
      recheck(citation)
        .map(
          (now) =>
            spelled(now) + (citation.kind === 'file' ? '' : atCommit(now)),
        )
        .join(', '),
    ]),
  );
  const update = (text: string) =>
    text.replace(/`[^`\n]+`/g, (code) => places.get(code) ?? code);
  return {
    ...candidate,
    answer: update(candidate.answer),
    steps: candidate.steps.map((step) => ({
      ...step,
      action: update(step.action),
      ...(step.details && { details: update(step.details) }),
      done_when: update(step.done_when),
      risk: update(step.risk),
    })),
  };
}

function renumber(
  candidate: Omit<Candidate, 'claims'> & { claims: ReportClaim[] },
  before: Findings,
) {
  const numbering = (
    items: { id: string }[],
    prefix: string,
    taken: number,
  ) => {
    const ids = new Map(
      items.map(({ id }, index) => [id, `${prefix}${taken + index + 1}`]),
    );
    return (id: string) => ids.get(id) ?? id;
  };
  const claimId = numbering(candidate.claims, 'C', before.claims.length);
  const stepId = numbering(candidate.steps, 'S', before.steps.length);
  // Under format 1, models wrote the ids themselves, and could name a claim that there was not.
  const relabelled = (text: string) =>
    text.replace(LABEL, (label, ids: string) =>
      ids
        .split(/, ?/)
        .every((id) => candidate.claims.some((claim) => claim.id === id))
        ? label.replace(/C\d+/g, claimId)
        : ` ${UNCHECKED}`,
    );
  return {
    ...candidate,
    answer: relabelled(candidate.answer),
    claims: candidate.claims.map((claim) => ({
      ...claim,
      id: claimId(claim.id),
    })),
    steps: candidate.steps.map((step) => ({
      ...step,
      id: stepId(step.id),
      ...(step.details && { details: relabelled(step.details) }),
      depends_on: step.depends_on.map(stepId),
      claim_ids: step.claim_ids.map(claimId),
    })),
  };
}
