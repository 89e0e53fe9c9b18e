import type {
  BudgetSummary,
  Matrix,
  NodeView,
  RunView,
  UsageView,
} from '@inquest/contracts';
import { counted, oneLine, thousands } from '@inquest/text';
import { cut } from '../terminal/columns';
import {
  hang,
  narrow,
  prefix,
  section,
  spaced,
  table,
  wrap,
} from '../terminal/layout';
import { command, duration } from '../terminal/phrases';
import type { Canvas } from '../terminal/screen';
import { status } from '../terminal/status';
import { memoryView } from './memory-view';
import { abridged, pauseView } from './pause-view';
import { usageView } from './usage-view';

const MAX_PROBLEM_LINES = 6;
const MAX_QUESTION_COLUMNS = 200;

/** All of a run but its report. */
export function stateView(
  run: RunView,
  canvas: Canvas,
  usage?: UsageView,
): string[] {
  const requirements = run.requirements.map((requirement) => [
    requirement.id,
    status(requirement.status, canvas.paint),
    oneLine(requirement.text),
  ]);
  const inputs = run.inputs
    .filter((input) => input.status !== 'pending')
    .map((input) => [input.id, input.status, abridged(input.text)]);
  return spaced([
    overview(run, canvas, usage?.trace_url),
    section('Input', table(inputs, canvas), canvas),
    section('Graph', branches(run.nodes, null, canvas), canvas),
    section('Requirements', table(requirements, canvas), canvas),
    section('Budget', budgetView(run.budget, canvas), canvas),
    usage ? usageView(usage, canvas) : [],
    section('Memory', memoryView(run.memory, canvas), canvas),
    pauseView(run, canvas),
  ]);
}

/** One name when a single model serves every role. */
export function modelNames(models: Record<string, string>): string {
  const names = [...new Set(Object.values(models))];
  if (names.length === 1) return names.join('');
  return Object.entries(models)
    .map(([role, name]) => `${name} (${role})`)
    .join(', ');
}

function overview(
  run: RunView,
  canvas: Canvas,
  trace_url?: string | null,
): string[] {
  const { bold, dim } = canvas.paint;
  const problem = wrap(run.problem, narrow(canvas, 'Session  '.length));
  if (problem.length > MAX_PROBLEM_LINES) {
    problem.splice(
      MAX_PROBLEM_LINES - 1,
      Infinity,
      dim('… (--json has it all)'),
    );
  }
  const state = status(run.phase, canvas.paint);
  return table(
    [
      [dim('Run'), bold(run.id)],
      [dim('State'), `${state} ${dim(`at version ${run.version}`)}`],
      ...(run.queue_place
        ? [[dim('Queue'), `place ${run.queue_place} for a slot`]]
        : []),
      [dim('Problem'), problem.join('\n')],
      ...(run.continue_from ? [[dim('Follows'), run.continue_from]] : []),
      [dim('Mode'), run.mode],
      [dim('Model'), modelNames(run.models)],
      [dim('Session'), run.session_id],
      [dim('Trace'), [run.trace_id, trace_url].filter(Boolean).join('\n')],
      ...(run.report?.delivery === 'failed'
        ? [
            [
              dim('Delivery'),
              `${status('failed', canvas.paint)}: ${command(canvas.paint, 'deliveries', run.id)}`,
            ],
          ]
        : []),
    ],
    canvas,
  );
}

function branches(
  nodes: NodeView[],
  parent_id: string | null,
  canvas: Canvas,
): string[] {
  const { dim } = canvas.paint;
  const children = nodes.filter((node) => node.parent_id === parent_id);
  if (parent_id === null) {
    return children.flatMap((root) => subtree(nodes, root, canvas));
  }
  return children.flatMap((child, index) => {
    const lines = subtree(nodes, child, narrow(canvas, 3));
    return index < children.length - 1
      ? prefix(lines, `${dim('├─')} `, `${dim('│')}  `)
      : prefix(lines, `${dim('└─')} `);
  });
}

function subtree(nodes: NodeView[], node: NodeView, canvas: Canvas): string[] {
  const { bold, dim } = canvas.paint;
  const notes = [
    node.requirement_ids.join(' '),
    node.depends_on.length > 0 && `after ${node.depends_on.join(' ')}`,
    node.candidates.some(({ inherited }) => inherited) && 'inherited',
    node.replans > 0 && `replanned ${node.replans}×`,
  ].filter(Boolean);
  const title = `${status(node.status, canvas.paint)}  ${dim(notes.join(' · '))}`;

  const inner = narrow(canvas, 3);
  const question = cut(oneLine(node.question), MAX_QUESTION_COLUMNS);
  const details = [
    ...wrap(question, inner),
    ...(node.matrix
      ? table(standings(node.matrix), inner).map((row) => dim(row))
      : []),
    ...(node.reason ? wrap(dim(oneLine(node.reason)), inner) : []),
  ];
  const children = branches(nodes, node.id, canvas);
  const trunk = children.length > 0 ? `${dim('│')}  ` : '   ';
  return [
    ...hang(`${bold(node.id)} `, title, canvas),
    ...prefix(details, trunk, trunk),
    ...children,
  ];
}

function standings({ candidates, checks }: Matrix): string[][] {
  return candidates.map(({ id, role, is_correction, outcome }, column) => {
    const passed = checks.filter(
      ({ marks }) => marks[column]?.mark === 'supported',
    );
    const score =
      outcome === 'not_assessed'
        ? ''
        : `, passes ${passed.length} of ${counted(checks.length, 'check')}`;
    return [
      id,
      is_correction ? 'correction' : role,
      outcome.replace('_', ' ') + score,
    ];
  });
}

function budgetView(budget: BudgetSummary, canvas: Canvas): string[] {
  const { dim } = canvas.paint;
  const { limits, tokens } = budget;
  const of = (limit: string) => dim(` of ${limit}`);
  const notes = (['estimated', 'reserved'] as const)
    .filter((name) => tokens[name] > 0)
    .map((name) => dim(` · ${thousands(tokens[name])} ${name}`));
  return table(
    [
      ['Jobs', budget.jobs + of(thousands(limits.max_jobs))],
      ['Requests', budget.requests + of(thousands(limits.max_requests))],
      [
        'Tokens',
        thousands(tokens.spent) +
          of(thousands(limits.max_tokens)) +
          notes.join(''),
      ],
      [
        'Time',
        duration(budget.active_seconds) +
          of(`${thousands(limits.max_seconds)} s`),
      ],
    ],
    canvas,
  );
}
