import { present } from '@inquest/prelude';
import { checkReferences, inContext } from '@inquest/rules/evidence';
import { bullets, oneLine, section } from '@inquest/text';
import { amended } from '../answer/amendment';
import { changesIn } from '../answer/changes';
import { showDraft } from '../answer/draft';
import { isRefuted } from '../graph';
import { criticNotes } from '../notes';
import instructions from '../prompts/amend.md';
import { ROLE_OF } from '../roles';
import { disputesOf } from '../rulings';
import { proposalOf, type Node } from '../state';
import { judgeAnswer } from './answer';
import { objectionLines } from './sections';
import type { Task } from './task';

const toAmend = (node: Node) =>
  proposalOf(node, present(node.amending, 'the candidate to amend'));

/** The author's model, given its answer, the objections and the lines at issue. Its whole conversation would cost far more. */
export const amend: Task = {
  brief(run, node) {
    const proposal = toAmend(node);
    const { reason, issues, verdict } = present(proposal.review, 'the review');
    const objections = isRefuted(proposal) ? [] : objectionLines(run, proposal);
    const points = [
      ...objections,
      ...(verdict === 'supported' ? [] : [reason]),
      ...issues,
      ...criticNotes([proposal]),
    ].map(oneLine);
    const at_issue = [
      ...disputesOf(run, proposal).flatMap(({ claim }) => claim.citations),
      ...checkReferences(points.join('\n'), Object.values(run.artifacts))
        .citations,
    ];
    return {
      instructions: [`You are the ${ROLE_OF[proposal.task]}. ${instructions}`],
      reply: 'candidate',
      sections: [],
      verbatim: [
        section('Your answer', showDraft(proposal.candidate)),
        section('Objections', bullets(points)),
      ],
      artifacts: inContext(at_issue, run.artifacts),
    };
  },
  judge(submission) {
    const { candidate, review } = toAmend(submission.node);
    // A stray sentence must not take the place of an answer that stands.
    const may_replace = review?.verdict !== 'supported';
    return judgeAnswer(submission, (reply) =>
      may_replace && changesIn(reply).length === 0
        ? { value: reply }
        : amended(candidate, reply),
    );
  },
};
