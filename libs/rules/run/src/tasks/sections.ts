import type { Candidate, Part } from '@inquest/contracts';
import { bullets, fenced, lineRange, oneLine, section } from '@inquest/text';
import { dependenciesOf, offeringsOf } from '../graph';
import { nodeOf, type Node, type Proposal, type Run } from '../state';

export function showCandidate({
  answer,
  claims,
  steps,
  assumptions,
  open_points,
  unresolved,
}: Candidate): string {
  const shown = claims.map((claim) => ({
    ...claim,
    citations: claim.citations.map((citation) => ({
      artifact_id: citation.artifact_id,
      at: lineRange(citation),
      quote: citation.quote,
    })),
  }));
  return fenced(
    JSON.stringify({
      answer,
      claims: shown,
      steps,
      assumptions,
      open_points,
      unresolved,
    }),
    'json',
  );
}

export const showParts = (parts: Part[]): string =>
  fenced(parts.map((part) => JSON.stringify(part)).join('\n'), 'json');

export const answerSections = (
  run: Run,
  title: string,
  proposals: Proposal[],
): string[] =>
  proposals.map(({ node_id, candidate, accepted }) =>
    section(
      `${title} (${accepted ? 'accepted' : 'provisional'})`,
      `Asked: ${oneLine(nodeOf(run, node_id).question)}`,
      showCandidate(candidate),
    ),
  );

export function gapSections(title: string, nodes: Node[]): string[] {
  const gaps = nodes
    .filter(({ status }) => status === 'unresolved')
    .map((node) =>
      oneLine(
        `${node.question} (${node.requirement_ids.join(', ')}): ${node.reason}`,
      ),
    );
  return gaps.length > 0 ? [section(title, bullets(gaps))] : [];
}

export const dependencyAnswers = (run: Run, node: Node): Proposal[] =>
  dependenciesOf(run, node).flatMap((dependency) =>
    offeringsOf(run, dependency),
  );

export const dependencySections = (run: Run, node: Node): string[] => [
  ...answerSections(
    run,
    'An answer that you build on',
    dependencyAnswers(run, node),
  ),
  ...gapSections(
    'Questions before yours that went unanswered',
    dependenciesOf(run, node),
  ),
];

/** After a replan: what was tried, and why it failed. */
export function setbackSections(
  node: Node,
  rejected: Proposal | undefined,
  ...tried: string[]
): string[] {
  if (node.replans === 0 || !node.reason) return [];
  return [
    section('Why the last try failed', fenced(node.reason), ...tried),
    ...(rejected
      ? [section('The last candidate', showCandidate(rejected.candidate))]
      : []),
  ];
}
