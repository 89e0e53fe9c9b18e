import type { Artifact, Citation } from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { distinctArtifacts } from '@inquest/rules/attempt';
import { withAnchor } from '@inquest/rules/evidence';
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

/** Ids are not always consecutive: a continued run keeps those that it inherits. */
export const nextNumber = (ids: string[]): number =>
  Math.max(0, ...ids.map((id) => Number(/\d+$/.exec(id)))) + 1;

/** The candidates that the node's next review is of, or its last was. */
export const contendersOf = ({ proposals, entries }: Node): Proposal[] =>
  proposals.filter(({ candidate }) =>
    entries.some(
      (entry) => 'candidate_id' in entry && entry.candidate_id === candidate.id,
    ),
  );

export const currentProposals = (run: Run, node: Node): Proposal[] =>
  node.proposals.filter(
    ({ requirement_revision }) =>
      requirement_revision === run.requirement_revision,
  );

export const acceptedIn = (run: Run, node: Node): Proposal | undefined =>
  currentProposals(run, node).findLast(({ accepted }) => accepted);

/** The critic found against the whole, and not claim by claim. */
export const isRefuted = ({ review }: Proposal): boolean =>
  review !== undefined &&
  !review.objections &&
  ['revise', 'unanswerable'].includes(review.verdict);

/**
 * What a node has to offer: its accepted answer, or else whatever stands in it and below it.
 * An inherited answer on an open node is accepted, but not the node's last word.
 */
export function offeringsOf(run: Run, node: Node): Proposal[] {
  const accepted = acceptedIn(run, node);
  const isClosed = node.status === 'accepted' || node.status === 'superseded';
  if (accepted && isClosed) return [accepted];
  const proposals = isClosed ? [] : currentProposals(run, node);
  // An answer that the critic refuses is still worth more, marked, than none.
  const own =
    accepted ??
    proposals.findLast((proposal) => !isRefuted(proposal)) ??
    proposals.at(-1);
  return [...(own ? [own] : []), ...offeringsBelow(run, node)];
}

/** What the node's own jobs build on. */
export function groundworkOf(run: Run, node: Node): Proposal[] {
  const inherited = acceptedIn(run, node);
  return [...(inherited ? [inherited] : []), ...offeringsBelow(run, node)];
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

/** Citations as a check needs them. */
export const anchored = (run: Run, citations: Citation[]): Citation[] =>
  citations.map((citation) =>
    withAnchor(citation, run.artifacts[citation.artifact_id]),
  );
