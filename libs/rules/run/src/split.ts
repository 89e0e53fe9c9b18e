import type { Part } from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import { counted, oneLine } from '@inquest/text';
import { ROOT_SHARE, usedBy } from './funding';
import { liveChildrenOf, unsettledNodes } from './graph';
import { leafJobs, tasksAhead } from './modes';
import { checkFaults } from './quality/checks';
import { jobsOut, ROOT_ID, settingsOf, type Node, type Run } from './state';

/** Reviewing the plan, composing the parts and reviewing the whole. */
const PARENT_JOBS = 3;
/** A part must be able to read for a turn or two, answer, and be reviewed. */
const LEAST_PART_TOKENS = 12_000;
const LEAST_PART_REQUESTS = 4;

/** The jobs that a node still needs if all goes well, the one it is in included. */
function jobsAhead(run: Run, node: Node): number {
  if (node.status === 'waiting')
    return liveChildrenOf(run, node).length > 0 ? 2 : leafJobs(run);
  if (node.status === 'reviewing_plan' && node.parts.length > 0)
    return PARENT_JOBS + leafJobs(run) * node.parts.length;
  if (node.status === 'composing' || node.status === 'correcting') return 2;
  return tasksAhead(run, node).length + leafJobs(run, node.status);
}

/** How many children this node's planner may ask for, and the limit that makes it so. */
export function roomForChildren(
  run: Run,
  node: Node,
): { most: number; limit: string } {
  const { limits, models } = settingsOf(run);
  const others = unsettledNodes(run).filter(({ id }) => id !== node.id);
  const promisedNodes = sum(others, (other) =>
    other.status === 'reviewing_plan' ? other.parts.length : 0,
  );
  const promisedJobs = sum(others, (other) => jobsAhead(run, other));
  const countedTwice = jobsOut(run).filter(
    (job) => job.node_id !== node.id,
  ).length;
  const affordable = (jobs: number) =>
    Math.floor((jobs - promisedJobs - PARENT_JOBS) / leafJobs(run));
  const used = usedBy(run);
  const { overhead_tokens, metered } = models.solver;
  const part_tokens = LEAST_PART_TOKENS + LEAST_PART_REQUESTS * overhead_tokens;
  // The open nodes below the root share evenly, so each of them must keep a part's worth.
  const sharers =
    unsettledNodes(run).filter(({ id }) => id !== ROOT_ID).length +
    promisedNodes;
  const for_parts = limits.max_tokens * (1 - ROOT_SHARE.tokens) - used.tokens;
  const bounds = {
    max_depth: node.depth < limits.max_depth ? Infinity : 0,
    max_children: limits.max_children,
    max_nodes: limits.max_nodes - Object.keys(run.nodes).length - promisedNodes,
    max_jobs: affordable(limits.max_jobs - used.jobs + countedTwice),
    max_requests: affordable(limits.max_requests - used.requests),
    max_tokens: metered
      ? Math.floor(for_parts / part_tokens) - sharers
      : Infinity,
  };
  const [limit, most] = Object.entries(bounds).reduce((a, b) =>
    b[1] < a[1] ? b : a,
  );
  return { most: Math.max(0, most), limit };
}

/** Every rule that the split breaks, worded for the planner that must repair it. */
export function splitFaults(run: Run, node: Node, parts: Part[]): string[] {
  const { most, limit } = roomForChildren(run, node);
  const keys = parts.map(({ key }) => key);
  const covered = parts.flatMap((part) => part.requirement_ids);
  const sameQuestion = (part: Part) =>
    oneLine(part.question).toLowerCase() ===
    oneLine(node.question).toLowerCase();
  return [
    ...(parts.length > most
      ? [
          `The split has ${counted(parts.length, 'child', 'children')}, but ${limit} leaves room for ${most}.`,
        ]
      : []),
    ...node.requirement_ids
      .filter((id) => !covered.includes(id))
      .map((id) => `No child is given requirement ${id}.`),
    ...keys
      .filter((key, index) => keys.indexOf(key) < index)
      .map((key) => `The key "${key}" is used twice.`),
    ...parts
      .filter(sameQuestion)
      .map(
        ({ key }) =>
          `Child "${key}" repeats the question that it should split.`,
      ),
    ...parts.flatMap(({ key, requirement_ids, depends_on }) => [
      ...requirement_ids
        .filter((id) => !node.requirement_ids.includes(id))
        .map(
          (id) =>
            `Child "${key}" names ${id}, which is not one of ${node.requirement_ids.join(', ')}.`,
        ),
      ...depends_on
        .filter((other) => !keys.includes(other))
        .map(
          (other) =>
            `Child "${key}" depends on "${other}", which is not one of its siblings.`,
        ),
    ]),
    ...checkFaults(run, node, parts),
    ...cycleFaults(parts),
  ];
}

function cycleFaults(parts: Part[]): string[] {
  const blocked = parts.filter((part) =>
    parts.some(({ key }) => part.depends_on.includes(key)),
  );
  if (blocked.length < parts.length) return cycleFaults(blocked);
  const keys = blocked.map(({ key }) => `"${key}"`).join(', ');
  return blocked.length > 0
    ? [`The dependencies among ${keys} form a cycle.`]
    : [];
}
