import { withoutThoughts } from '@inquest/rules/attempt';
import { nextNumber } from '../graph';
import instructions from '../prompts/unaided.md';
import { leaveUnresolved, type Task } from './task';

/** The one job of a run without tools: what the model says by itself, for a comparison. */
export const unaided: Task = {
  brief: () => ({
    instructions: [instructions],
    reply: 'unaided',
    sections: [],
  }),
  judge({ node, job, reply }) {
    const answer = withoutThoughts(reply.text);
    if (!answer) return { fault: 'The reply is empty.' };
    const candidate = {
      id: `${node.id}.${nextNumber(node.proposals.map((each) => each.candidate.id))}`,
      answer,
      claims: [],
      steps: [],
      assumptions: [],
      open_points: reply.cut_off
        ? ['The answer was cut off at the output limit.']
        : [],
      unresolved: [],
    };
    return {
      value: [
        {
          type: 'CandidateProposed',
          node_id: node.id,
          job_id: job.id,
          candidate,
          artifacts: [],
        },
        leaveUnresolved(
          node,
          'The run had no tools, so nothing in its answer is checked.',
        ),
      ],
    };
  },
};
