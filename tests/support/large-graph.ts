import { say } from '@inquest/testing';

/**
 * A run of 128 nodes. No run can afford to solve that many, so most are given up: the root has
 * seven parts, and three of them go on splitting into eight for five levels.
 */
export const LARGE_GRAPH = {
  limits: {
    max_nodes: 128,
    max_depth: 8,
    max_children: 8,
    max_agents: 6,
    max_jobs: 256,
    max_requests: 512,
    max_tokens: 2_000_000,
    max_output_tokens: 1024,
  },
  intercept({ role, depth, question }) {
    if (role !== 'planner') return undefined;
    if (depth > 0 && (depth > 5 || !question.startsWith('Deep')))
      return say({ decision: 'blocked', reason: 'No file bears on it.' });
    const [parts, deep] = depth === 0 ? [7, 3] : [8, 1];
    const children = Array.from({ length: parts }, (_, index) => ({
      key: `part${index}`,
      question: `${index < deep ? 'Deep' : 'Side'} question ${depth}.${index}`,
      requirement_ids: ['R1'],
      depends_on: [],
      leaf: false,
    }));
    const opening = depth === 0 && {
      deliverable: 'answer',
      requirements: [{ id: 'R1', text: 'Explain it.' }],
    };
    return say({ ...opening, decision: 'split', children });
  },
};
