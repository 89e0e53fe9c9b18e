import type { Inheritance } from '@inquest/contracts';
import type { Node, Run } from '../state';

/** The inherited nodes as a run holds them. What they leave out is as in any new node. */
export const inheritedNodes = (
  { requirement_revision }: Run,
  { nodes }: Inheritance,
): (Pick<Node, 'id' | 'question'> & Partial<Node>)[] =>
  nodes.map(({ answer, ...node }) => ({
    ...node,
    child_ids: nodes
      .filter(({ parent_id }) => parent_id === node.id)
      .map(({ id }) => id),
    ...(answer && {
      proposals: [
        {
          ...answer,
          node_id: node.id,
          requirement_revision,
          accepted: true,
          inherited: true,
        },
      ],
      entries: [{ task: answer.task, candidate_id: answer.candidate.id }],
    }),
  }));
