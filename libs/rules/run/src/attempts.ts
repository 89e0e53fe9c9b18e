import type { AttemptSpec, RoundTerms } from '@inquest/contracts';
import { bullets, fenced, oneLine, section } from '@inquest/text';
import { budgetSection } from './budget-section';
import { stanceInstructions } from './challenge/run';
import { followUpSections } from './follow-up/follow-up';
import type { Funding } from './funding';
import { hintSections } from './memory/hints';
import postmortem from './prompts/postmortem.md';
import repair from './prompts/repair.md';
import rules from './prompts/rules.md';
import { checkSections } from './quality/checks';
import { modelFor, ROLE_OF } from './roles';
import {
  hasTools,
  isBaseline,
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
  const { without_tools } = brief;
  return {
    requester: { kind: 'run', id: run.id },
    budget_id: run.id,
    label: ROLE_OF[job.task],
    system: [
      ...brief.instructions,
      ...stanceInstructions(run),
      ...(isBaseline(run) ? [] : [rules]),
    ].join('\n'),
    parts: [
      section('The problem', fenced(problem)),
      ...(runSpecOf(run).postmortem
        ? [section('A postmortem', postmortem.trim())]
        : []),
      ...followUpSections(run),
      ...conversationSections(run),
      // Notes say where to look, so they are only for those who must find that out.
      ...(node.status === 'ready' && !node.amending
        ? hintSections(memory?.recalled)
        : []),
      ...assignmentSections(run, node),
      ...checkSections(run, node),
      ...brief.sections,
      ...(isBaseline(run) || without_tools ? [] : [budgetSection(run, job)]),
    ],
    verbatim: brief.verbatim,
    cites_lines: true,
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
          without_tools,
          passages:
            brief.passages === undefined
              ? undefined
              : { query: node.question, limit },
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
  const isWholeProblem =
    run.requirements.length === 1 &&
    run.requirements[0]?.text === oneLine(runSpecOf(run).problem);
  const requirements = run.requirements
    .filter(({ id }) => node.requirement_ids.includes(id))
    .map(({ id, text }) => `${id}: ${oneLine(text)}`);
  return [
    ...(node.id === ROOT_ID
      ? []
      : [section('Your part of it', fenced(node.question))]),
    ...(requirements.length > 0 && !isWholeProblem
      ? [section('Requirements', bullets(requirements))]
      : []),
  ];
}
