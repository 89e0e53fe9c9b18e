import { z } from 'zod';
import { Artifact } from '../workspace/evidence';
import {
  Candidate,
  Deliverable,
  NodeStatus,
  Receipt,
  Requirement,
  Review,
  TaskName,
} from './graph';
import { Check, Comparison } from './quality';

const ids = z.array(z.string());

export const InheritedNode = z.object({
  id: z.string(),
  parent_id: z.string().nullable(),
  depth: z.int(),
  question: z.string(),
  status: NodeStatus,
  requirement_ids: ids,
  check_ids: ids,
  depends_on: ids,
  /** Accepted in the earlier run, with every citation still in its file. */
  answer: z
    .object({
      candidate: Candidate,
      task: TaskName,
      model: z.string(),
      review: Review.optional(),
      receipt: Receipt.optional(),
    })
    .optional(),
  comparison: Comparison.optional(),
});
export type InheritedNode = z.infer<typeof InheritedNode>;

/** What a run takes over from the one it continues. It is a copy, so that one can be deleted. */
export const Inheritance = z.object({
  run_id: z.string(),
  requirements: z.array(Requirement),
  deliverable: Deliverable,
  checks: z.array(Check),
  nodes: z.array(InheritedNode),
  artifacts: z.array(Artifact),
  /** Accepted nodes that are left behind because the text that they cite has changed. */
  stale_node_ids: ids,
});
export type Inheritance = z.infer<typeof Inheritance>;
