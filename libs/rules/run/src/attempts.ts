import type { AttemptSpec, RoundTerms } from '@inquest/contracts';
import {
  bullets,
  counted,
  fenced,
  oneLine,
  section,
  thousands,
} from '@inquest/text';
import { stanceInstructions } from './challenge/run';
import { leftFor, type Funding } from './funding';
import { hintSections } from './memory/hints';
import repair from './prompts/repair.md';
import rules from './prompts/rules.md';
import { checkSections } from './quality/checks';
import { modelFor, ROLE_OF } from './roles';
import {
  hasTools,
  nodeOf,
  ROOT_ID,
  runSpecOf,
  settingsOf,
  type Job,
  type Node,
  type Run,
} from './state';
import { conversationSections } from './steering/sections';
import { taskOf } from './tasks/tasks';

/** The prompt runs from what never changes to what always does, so that providers can cache its start. */
export function attemptSpec(run: Run, job: Job): AttemptSpec {
  const { problem, workspace, memory, capture } = runSpecOf(run);
  const node = nodeOf(run, job.node_id);
  const brief = taskOf(run, job).brief(run, node);
  const limit = Math.min(
    brief.passages ?? 0,
    Math.ceil(job.allowance.artifacts / 2),
  );
  return {
    requester: { kind: 'run', id: run.id },
    budget_id: run.id,
    label: ROLE_OF[job.task],
    system: [
      ...brief.instructions.toSpliced(1, 0, ...(hasTools(run) ? [rules] : [])),
      ...stanceInstructions(run),
    ].join('\n'),
    parts: [
      section('The problem', fenced(problem)),
      ...conversationSections(run),
      // A critic judges by the files alone.
      ...(ROLE_OF[job.task] === 'critic' ? [] : hintSections(memory?.recalled)),
      ...assignmentSections(run, node),
      ...checkSections(run, node),
      ...brief.sections,
      budgetSection(run, node, job),
    ],
    artifacts: brief.artifacts ?? [],
    reply_schema: {
      name: brief.reply,
      question: node.question,
      requirement_ids: node.requirement_ids,
    },
    capture,
    reading: hasTools(run)
      ? {
          workspace,
          passages: limit > 0 ? { query: node.question, limit } : undefined,
          recheck: brief.recheck ?? [],
        }
      : undefined,
  };
}

export const roundTerms = (
  run: Run,
  job: Job,
  { allowance, budget }: Funding,
): RoundTerms => ({
  model: modelFor(run, job.task),
  allowance,
  budget,
  max_output_tokens: settingsOf(run).limits.max_output_tokens,
});

export const repairRemark = (fault: string): string =>
  `${repair}\n${fenced(fault)}`;

function assignmentSections(run: Run, node: Node): string[] {
  const requirements = run.requirements
    .filter(({ id }) => node.requirement_ids.includes(id))
    .map(({ id, text }) => `${id}: ${oneLine(text)}`);
  return [
    ...(node.id === ROOT_ID
      ? []
      : [section('Your part of it', fenced(node.question))]),
    ...(requirements.length > 0
      ? [section('Requirements', bullets(requirements))]
      : []),
  ];
}

function budgetSection(run: Run, node: Node, { allowance }: Job): string {
  const { limits } = settingsOf(run);
  const left = leftFor(run, node);
  const of = (amount: number, limit: number) =>
    `${thousands(Math.floor(amount))} of ${thousands(limit)}`;
  return section(
    'Budget',
    bullets([
      `This job: about ${counted(allowance.tokens, 'token')}, ${counted(allowance.requests, 'turn')} and ` +
        `${counted(allowance.artifacts, 'artifact')}. Each turn pays for the whole conversation again.`,
      `One reply: at most ${counted(limits.max_output_tokens, 'token')}.`,
      `Left in the run: ${of(left.tokens, limits.max_tokens)} tokens, ${of(left.requests, limits.max_requests)} ` +
        `requests, ${of(left.jobs, limits.max_jobs)} jobs, ${of(left.seconds, limits.max_seconds)} seconds.`,
      `This question: depth ${of(node.depth, limits.max_depth)}, with ` +
        `${of(limits.max_replans - node.replans, limits.max_replans)} replans left.`,
    ]),
  );
}
