import {
  LIMITS,
  ROLES,
  type AttemptSpec,
  type Citation,
  type Limits,
  type RoundOutcome,
  type RoundResult,
  type RunEvent,
  type RunSettings,
  type RunSpec,
  type Typed,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { scenario } from '@inquest/rules/decider';
import { showExcerpts } from '@inquest/rules/evidence';
import { runs } from './decider';
import { citationsToReport } from './report/assemble';
import { jobsOut } from './state';

const model = {
  name: 'm',
  thinking_tokens: 0,
  overhead_tokens: 0,
  metered: true,
  warnings: [],
};
const artifact = {
  id: 'a-1',
  kind: 'file' as const,
  path: 'pay.py',
  start_line: 10,
  end_line: 11,
  text: 'import x\ntimeout = 5\n',
  digest: 'sha256:e',
  file_digest: 'sha256:f',
};

export const requirements = [
  { id: 'R1', text: 'One.' },
  { id: 'R2', text: 'Two.' },
];
export const child = (
  key: string,
  requirement_ids: string[],
  depends_on: string[] = [],
) => ({
  key,
  question: `About ${key}?`,
  requirement_ids,
  depends_on,
  leaf: false,
});
export const split = (...children: object[]) => ({
  decision: 'split',
  requirements,
  children,
});
export const leaf = { decision: 'leaf', requirements };
export const supported = { verdict: 'supported', reason: 'Sound.' };
export const replan = { verdict: 'replan', reason: 'Wrong timeout.' };
export const objection = {
  verdict: 'revise',
  objections: { C1: 'Wrong timeout.' },
};

export const answer = (ids: string[], text = 'It is 5'): string =>
  `${text} [pay.py:11] [${ids.join(', ')}].`;

/** A run in memory, whose jobs the test answers, node by node and oldest first. */
export function start(
  limits: Partial<Limits> = {},
  settings: Partial<RunSettings> = {},
  given: Partial<RunSpec> = {},
) {
  const defaults = Object.fromEntries(
    Object.entries(LIMITS).map(([name, limit]) => [name, limit.default]),
  );
  const models = Object.fromEntries(ROLES.map((role) => [role, model]));
  const spec = {
    problem: 'Why?',
    workspace: { id: 'w', path: '/w' },
    settings: {
      mode: 'standard',
      on_unknown: 'pause',
      models,
      limits: { ...defaults, ...limits },
      ...settings,
    },
    ...given,
  } as RunSpec;
  const run = scenario(runs, 'run-1');
  const started = run.when({ type: 'StartRun', spec });
  const returns = (
    node_id: string,
    outcome: RoundOutcome,
    fields: Partial<RoundResult> = {},
  ) => {
    const job = present(
      jobsOut(run.state).find((out) => out.node_id === node_id),
      `a job of ${node_id}`,
    );
    const result = {
      attempt_id: `run-1.${job.id}`,
      round: job.round,
      epoch: 1,
      outcome,
      artifacts: [artifact],
      spend: { requests: job.round, tokens: 100, estimated_tokens: 0 },
      intervals: [],
      ...fields,
    };
    return run.when({ type: 'RecordRound', result });
  };
  const replied = (
    said: object | string,
    rechecked: Citation[] = [],
  ): RoundOutcome => ({
    kind: 'replied',
    text: typeof said === 'string' ? said : JSON.stringify(said),
    cut_off: false,
    model: model.name,
    warnings: [],
    rechecked,
  });
  return Object.assign(run, {
    started,
    returns,
    replied,
    replies: (node_id: string, ...all: (object | string)[]) =>
      all.map((said) => returns(node_id, replied(said))).at(-1),
    report(change: Partial<Citation> = {}) {
      const citations = citationsToReport(run.state).map((citation) => ({
        ...citation,
        ...change,
      }));
      run.when({ type: 'FinishRun', citations });
      return run.state.report;
    },
  });
}

/** The last job's task, and the lines that it is handed. */
export function promptOf({
  sent,
}: {
  sent: (Typed & { spec?: AttemptSpec })[];
}) {
  const spec = sent.findLast(({ type }) => type === 'RequestAttempt')?.spec;
  return (
    spec &&
    [
      ...spec.parts,
      ...(spec.verbatim ?? []),
      ...showExcerpts(spec.artifacts),
    ].join('\n')
  );
}

export const faultOf = ({ events }: { events: RunEvent[] }) =>
  events.find((event) => event.type === 'ReplyRejected')?.fault;
