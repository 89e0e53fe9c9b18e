import type {
  Candidate,
  Citation,
  ReportClaim,
  Step,
} from '@inquest/contracts';
import { abridge, escapeMarkdown } from '@inquest/text';
import { offeringsOf } from '../graph';
import { nodeOf, ROOT_ID, type Proposal, type Run } from '../state';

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
  recheck: (citation: Citation) => Citation = (citation) => citation,
): Findings {
  const findings: Findings = {
    answer: '',
    claims: [],
    steps: [],
    assumptions: [],
    open_points: [],
  };
  const proposals = offeringsOf(run, nodeOf(run, ROOT_ID));
  const rootSpeaks = proposals[0]?.node_id === ROOT_ID;
  const answers: string[] = [];
  for (const proposal of proposals) {
    const { node_id } = proposal;
    const candidate = renumber(proposal.candidate, findings);
    findings.claims.push(
      ...candidate.claims.map((claim) => grade(claim, proposal, recheck)),
    );
    findings.assumptions.push(...candidate.assumptions);
    findings.open_points.push(...candidate.open_points);
    // The root's own answer already takes in those of its parts.
    if (rootSpeaks && node_id !== ROOT_ID) continue;
    findings.steps.push(...candidate.steps);
    const heading = rootSpeaks
      ? ''
      : `### ${escapeMarkdown(abridge(nodeOf(run, node_id).question, 200))}\n\n`;
    answers.push(heading + candidate.answer);
  }
  return { ...findings, answer: answers.join('\n\n') };
}

function grade(
  claim: Candidate['claims'][number],
  { accepted, node_id }: Proposal,
  recheck: (citation: Citation) => Citation,
): ReportClaim {
  const citations = claim.citations.map(recheck);
  const isStale = citations.some(({ status }) => status === 'stale');
  const status = isStale ? 'stale' : accepted ? 'verified' : 'provisional';
  return {
    ...claim,
    citations,
    status,
    analytical: citations.length === 0,
    node_id,
  };
}

function renumber(candidate: Candidate, before: Findings): Candidate {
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
  return {
    ...candidate,
    answer: candidate.answer.replace(/\[C\d+(, ?C\d+)*\]/g, (reference) =>
      reference.replace(/C\d+/g, claimId),
    ),
    claims: candidate.claims.map((claim) => ({
      ...claim,
      id: claimId(claim.id),
    })),
    steps: candidate.steps.map((step) => ({
      ...step,
      id: stepId(step.id),
      depends_on: step.depends_on.map(stepId),
      claim_ids: step.claim_ids.map(claimId),
    })),
  };
}
