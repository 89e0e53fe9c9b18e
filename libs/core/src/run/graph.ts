import type { Artifact } from '@inquest/contracts';
import { distinctArtifacts } from '../attempt/state';
import { present } from '../invariant';
import { nodeOf, type Node, type Proposal, type Run } from './state';

export const isSettled = ({ status }: Node): boolean =>
  status === 'accepted' || status === 'unresolved' || status === 'superseded';

export const unsettledNodes = (run: Run): Node[] =>
  Object.values(run.nodes).filter((node) => !isSettled(node));

export const childrenOf = (run: Run, node: Node): Node[] =>
  node.child_ids.map((id) => nodeOf(run, id));

export const liveChildrenOf = (run: Run, node: Node): Node[] =>
  childrenOf(run, node).filter((child) => child.status !== 'superseded');

export const descendantsOf = (run: Run, node: Node): Node[] =>
  childrenOf(run, node).flatMap((child) => [
    child,
    ...descendantsOf(run, child),
  ]);

/** Its own dependencies, and those that it inherits from its ancestors. */
export function dependenciesOf(run: Run, node: Node): Node[] {
  const inherited = node.parent_id
    ? dependenciesOf(run, nodeOf(run, node.parent_id))
    : [];
  return [...inherited, ...node.depends_on.map((id) => nodeOf(run, id))];
}

/** The node's latest candidate, unless a review found against it or it has been overtaken. */
function standingProposal(run: Run, node: Node): Proposal | undefined {
  const proposal = node.proposals.at(-1);
  if (proposal?.requirement_revision !== run.requirement_revision)
    return undefined;
  if (proposal.accepted) return proposal;
  const unjudged =
    !proposal.review || proposal.review.verdict === 'not_assessed';
  return unjudged && node.status !== 'superseded' ? proposal : undefined;
}

/** What a node has to offer: its accepted answer, or else whatever stands in it and below it. */
export function offeringsOf(run: Run, node: Node): Proposal[] {
  const own = standingProposal(run, node);
  if (own?.accepted) return [own];
  return [...(own ? [own] : []), ...offeringsBelow(run, node)];
}

export const offeringsBelow = (run: Run, node: Node): Proposal[] =>
  childrenOf(run, node).flatMap((child) => offeringsOf(run, child));

export const citedBy = (run: Run, proposals: readonly Proposal[]): Artifact[] =>
  distinctArtifacts(
    proposals
      .flatMap(({ candidate }) =>
        candidate.claims.flatMap((claim) => claim.citations),
      )
      .map(({ artifact_id }) =>
        present(run.artifacts[artifact_id], `artifact ${artifact_id}`),
      ),
  );
