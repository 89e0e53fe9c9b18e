import type { RunEvent, RunInput, Variant } from '@inquest/contracts';
import { ROOT_ID, runSpecOf, type Job, type Node, type Run } from '../state';

type SteeringEvent = Variant<
  RunEvent,
  | 'InputSaved'
  | 'ConstraintsAdded'
  | 'InputsKept'
  | 'RestartChosen'
  | 'SettingsApplied'
>;

export function evolveSteering(run: Run, event: SteeringEvent): Run {
  switch (event.type) {
    case 'InputSaved': {
      const { input_id: id, text, author_id } = event;
      const input: RunInput = { id, text, author_id, status: 'pending' };
      return { ...run, inputs: [...run.inputs, input] };
    }
    case 'ConstraintsAdded':
      return revise(mark(run, event.input_ids, 'constraint'));
    case 'InputsKept':
      return mark(run, event.input_ids, 'kept');
    case 'RestartChosen':
      return {
        ...mark(run, event.input_ids, 'restarted'),
        next_run_id: event.next_run_id,
      };
    case 'SettingsApplied':
      return {
        ...run,
        spec: { ...runSpecOf(run), settings: event.settings },
        settings_revision: run.settings_revision + 1,
      };
  }
}

const mark = (run: Run, ids: string[], status: RunInput['status']): Run => ({
  ...run,
  inputs: run.inputs.map((input) =>
    ids.includes(input.id) ? { ...input, status } : input,
  ),
});

/** The root is planned again, from its requirements on. All that was used stays used. */
const revise = (run: Run): Run => ({
  ...run,
  requirement_revision: run.requirement_revision + 1,
  requirements: [],
  checks: [],
  nodes: mapValues(run.nodes, (node): Node =>
    node.id === ROOT_ID
      ? {
          ...node,
          status: 'planning',
          requirement_ids: [],
          check_ids: [],
          parts: [],
          entries: [],
          ...(node.amending && { amending: undefined }),
          comparison: undefined,
          reason: undefined,
        }
      : { ...node, status: 'superseded' },
  ),
  // A held job's prompt lacks the constraint, so it gets no further round.
  jobs: mapValues(run.jobs, (job): Job =>
    job.status === 'held' ? { ...job, status: 'done' } : job,
  ),
});

const mapValues = <Value>(
  record: Record<string, Value>,
  change: (value: Value) => Value,
): Record<string, Value> =>
  Object.fromEntries(
    Object.entries(record).map(([key, value]) => [key, change(value)]),
  );
