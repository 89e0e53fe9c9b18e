import type {
  Candidate,
  Citation,
  CorrectionOrder,
  Review,
  RunEvent,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { faultOf, readReply } from '@inquest/rules/attempt';
import { citationsOf, inContext } from '@inquest/rules/evidence';
import { section } from '@inquest/text';
import { showDraft } from '../answer/draft';
import { anchored, contendersOf, descendantsOf } from '../graph';
import comparingCritic from '../prompts/compare.md';
import type { Node, Proposal, Run } from '../state';
import { acceptIfCurrent, reviewed, staleIn } from '../tasks/receipt';
import { withoutSupport } from '../tasks/review-plan';
import { gapSections } from '../tasks/sections';
import { leaveUnresolved, type Task } from '../tasks/task';
import { marksFor, Ruling, rulingFaults } from './ruling';

/** An id tells the order of arrival, and nothing of the role or the model. */
export const candidateSections = (proposals: Proposal[]): string[] =>
  proposals.map(({ candidate }) =>
    section(`Candidate ${candidate.id}`, showDraft(candidate)),
  );

const candidatesOf = (node: Node) =>
  contendersOf(node).map(({ candidate }) => candidate);

export const compare: Task = {
  brief: (run, node) => ({
    instructions: [comparingCritic],
    reply: 'comparison',
    artifacts: inContext(
      candidatesOf(node).flatMap(citationsOf),
      run.artifacts,
    ),
    recheck: anchored(run, candidatesOf(node).flatMap(citationsOf)),
    verbatim: candidateSections(contendersOf(node)),
    sections: [
      ...gapSections('Parts that went unanswered', descendantsOf(run, node)),
      section(
        'The correction',
        node.correction
          ? 'It is spent: "repair" and "synthesize" are no longer open to you.'
          : 'It has not been used.',
      ),
    ],
  }),
  judge({ run, node, reply }) {
    const read = readReply(reply, 'decision', Ruling);
    if ('fault' in read) return read;
    const ruling = read.value;
    const faults = rulingFaults(ruling, node);
    if (faults.length > 0) return faultOf(faults);
    const { checks, issues, reason } = ruling;
    return {
      value: [
        {
          type: 'CandidatesCompared',
          node_id: node.id,
          comparison: { checks, issues, reason },
        },
        ...candidatesOf(node).map((candidate) =>
          reviewed(
            run,
            node,
            candidate,
            reviewOf(candidate, ruling),
            staleIn(candidate, reply.rechecked),
          ),
        ),
        follow(run, node, ruling, reply.rechecked),
      ],
    };
  },
};

/** Losing is no finding against a candidate. Only a contradicted check is. */
function reviewOf({ id }: Candidate, ruling: Ruling): Review {
  const { decision, candidate_id, reason } = ruling;
  if (decision === 'not_assessed')
    return { verdict: decision, reason, issues: [] };
  if (decision === 'select' && candidate_id === id)
    return { verdict: 'supported', reason, issues: [] };
  const issues = marksFor(ruling, id)
    .filter(({ mark }) => mark === 'contradicted')
    .map((mark) => `${mark.check_id}: ${mark.reason}`);
  return {
    verdict: issues.length > 0 ? 'revise' : 'not_selected',
    reason,
    issues,
  };
}

function follow(
  run: Run,
  node: Node,
  ruling: Ruling,
  rechecked: Citation[],
): RunEvent {
  const { decision, candidate_id, reason, issues } = ruling;
  const candidates = candidatesOf(node);
  const named = () =>
    present(
      candidates.find(({ id }) => id === candidate_id),
      'the named candidate',
    );
  const order = (
    kind: CorrectionOrder['kind'],
    from: Candidate[],
  ): RunEvent => ({
    type: 'CorrectionOrdered',
    node_id: node.id,
    order: {
      kind,
      candidate_ids: from.map(({ id }) => id),
      instruction: reason,
    },
  });
  switch (decision) {
    case 'select':
      return acceptIfCurrent(run, node, named(), staleIn(named(), rechecked));
    case 'repair':
      return order('repair', [named()]);
    case 'synthesize':
      return order('synthesis', candidates);
    case 'replan':
      return withoutSupport(run, node, { verdict: 'revise', reason, issues });
    case 'unresolved':
    case 'not_assessed':
      return leaveUnresolved(node, reason);
  }
}
