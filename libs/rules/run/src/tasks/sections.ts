import type { Part } from '@inquest/contracts';
import { abridge, bullets, fenced, oneLine, section } from '@inquest/text';
import { showDraft } from '../answer/draft';
import {
  dependenciesOf,
  isRefuted,
  liveChildrenOf,
  offeringsOf,
} from '../graph';
import { criticNotes } from '../notes';
import { disputesOf } from '../rulings';
import { nodeOf, type Node, type Proposal, type Run } from '../state';

export const showParts = (parts: Part[]): string =>
  fenced(parts.map((part) => JSON.stringify(part)).join('\n'), 'json');

export const objectionLines = (run: Run, proposal: Proposal): string[] =>
  isRefuted(proposal) && proposal.review
    ? [oneLine([proposal.review.reason, ...proposal.review.issues].join(' '))]
    : disputesOf(run, proposal).map(
        ({ claim, objection }) => `${claim.id}: ${oneLine(objection)}`,
      );

/** Answers with their places but not their lines: those stay citable, and are not paid for again. */
export const answerSections = (
  run: Run,
  title: string,
  proposals: Proposal[],
): string[] =>
  proposals.map((proposal) => {
    const { node_id, candidate, accepted } = proposal;
    const objections = objectionLines(run, proposal);
    const notes = criticNotes([proposal]).map(oneLine);
    return section(
      `${title}: ${node_id}${accepted ? '' : ' (provisional)'}`,
      `Asked: ${oneLine(nodeOf(run, node_id).question)}`,
      showDraft(candidate),
      ...(objections.length > 0 ? [`Disputed:\n${bullets(objections)}`] : []),
      ...(notes.length > 0 ? [`To work in:\n${bullets(notes)}`] : []),
    );
  });

export function gapSections(title: string, nodes: Node[]): string[] {
  const gaps = nodes
    .filter(
      (node) => node.status === 'unresolved' && node.proposals.length === 0,
    )
    .map((node) =>
      oneLine(
        `${node.question} (${node.requirement_ids.join(', ')}): ${node.reason}`,
      ),
    );
  return gaps.length > 0 ? [section(title, bullets(gaps))] : [];
}

const dependencyAnswers = (run: Run, node: Node): Proposal[] =>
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
      ? [section('The last candidate', showDraft(rejected.candidate))]
      : []),
  ];
}

/** So that siblings do not read the same lines for the same facts. */
export function siblingSections(run: Run, node: Node): string[] {
  const siblings = node.parent_id
    ? liveChildrenOf(run, nodeOf(run, node.parent_id))
    : [];
  const questions = siblings
    .filter(({ id }) => id !== node.id && !node.depends_on.includes(id))
    .map(({ question }) => abridge(question, 160));
  return questions.length > 0
    ? [section('Leave these to others', bullets(questions))]
    : [];
}
