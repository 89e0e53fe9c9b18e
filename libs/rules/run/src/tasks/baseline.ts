import type { Citation, Claim } from '@inquest/contracts';
import { distinctBy } from '@inquest/prelude';
import { withoutThoughts } from '@inquest/rules/attempt';
import { checkReferences, placeOf } from '@inquest/rules/evidence';
import { nextNumber } from '../graph';
import plain from '../prompts/plain.md';
import unaided from '../prompts/unaided.md';
import { hasTools, type Node } from '../state';
import { leaveUnresolved, type Task } from './task';

/** The one job of a run to compare with: what the model says as a plain agent, or with no tools at all. */
export const baseline: Task = {
  brief: (run) => ({
    instructions: [hasTools(run) ? plain : unaided],
    reply: 'unaided',
    sections: [],
  }),
  judge({ run, node, job, reply, artifacts }) {
    const written = withoutThoughts(reply.text);
    if (!written) return { fault: 'The reply is empty.' };
    const { text, citations } = checkReferences(written, artifacts);
    const candidate = {
      id: `${node.id}.${nextNumber(node.proposals.map((each) => each.candidate.id))}`,
      answer: text,
      claims: citations.length > 0 ? [claimOfAll(citations, node)] : [],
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
          hasTools(run)
            ? 'The run was a plain one, so no critic reviewed its answer.'
            : 'The run had no tools, so nothing in its answer is checked.',
        ),
      ],
    };
  },
};

/** The answer stays as it was written, undivided, so one claim carries its citations into the report. */
const claimOfAll = (
  citations: Citation[],
  { requirement_ids }: Node,
): Claim => ({
  id: 'C1',
  text: 'The answer cites these lines.',
  requirement_ids,
  citations: distinctBy(citations, (each) => placeOf(each)),
});
