import { deadlines, usedBy } from './funding';
import { currentProposals, isRefuted } from './graph';
import { disputesOf } from './rulings';
import { ROOT_ID, type Node, type Proposal, type Run } from './state';

/** What the critic noticed beside these candidates. Whoever writes the next one is asked to work that in. */
export const criticNotes = (proposals: Proposal[]): string[] => [
  ...new Set(
    proposals
      .filter((proposal) => !isRefuted(proposal))
      .flatMap(({ review }) => review?.notes ?? []),
  ),
];

/** A part's notes go to its synthesizer. Near the time limit, the answer is not put at risk for them. */
export const hasNotesToWorkIn = (run: Run, proposal: Proposal): boolean =>
  proposal.node_id === ROOT_ID &&
  criticNotes([proposal]).length > 0 &&
  usedBy(run).seconds < deadlines(run).parts;

/** The answer that needed nothing but its notes, if `latest` amends one and no critic has found against it since. */
export function beforeNotes(
  run: Run,
  node: Node,
  latest: Proposal | undefined,
): Proposal | undefined {
  if (!latest?.amendments || isRefuted(latest) || latest.review?.issues.length)
    return undefined;
  const first = currentProposals(run, node).at(-1 - latest.amendments);
  if (
    first?.review?.verdict !== 'supported' ||
    disputesOf(run, first).length > 0
  )
    return undefined;
  const isDoubted = disputesOf(run, latest).some(({ claim }) =>
    first.candidate.claims.some(({ text }) => text === claim.text),
  );
  return isDoubted ? undefined : first;
}
