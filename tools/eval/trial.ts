import { InquestError, type InquestClient } from '@inquest/client';
import type { ChosenSettings, RunView, StartRunBody } from '@inquest/contracts';
import { measure, type Measures } from './measure';
import type { Problem } from './problems';

export const ARMS = ['standard', 'quality', 'plain', 'no_tools'] as const;
export type Arm = (typeof ARMS)[number];

export interface Slot {
  problem_id: string;
  repeat: number;
  arm: Arm;
}

/** One problem in one arm. A run that failed keeps what it had spent. */
export interface Trial extends Slot {
  failure: string | null;
  run: Measures | null;
}

export interface Bench {
  client: InquestClient;
  tree: string;
  workspace_id: string;
  profile_id?: string;
  settings: ChosenSettings;
  signal?: AbortSignal;
}

/** Each round starts one arm later, so that none always meets a cold cache or a fresh quota. */
export function schedule(problems: Problem[], repeats: number) {
  return Array.from({ length: repeats }).flatMap((_, round) =>
    problems.flatMap((problem, index) => {
      const first = (round + index) % ARMS.length;
      return [...ARMS.slice(first), ...ARMS.slice(0, first)].map((arm) => ({
        problem,
        slot: { problem_id: problem.id, repeat: round + 1, arm },
      }));
    }),
  );
}

function requestFor(
  { workspace_id, profile_id, settings }: Bench,
  problem: string,
  arm: Arm,
): StartRunBody {
  const { alternative, ...shared } = settings.models ?? {};
  return {
    ...settings,
    workspace_id,
    profile_id,
    problem,
    mode: arm === 'quality' ? 'quality' : 'standard',
    models: arm === 'quality' ? settings.models : shared,
    plain: arm === 'plain',
    tools: arm !== 'no_tools',
    memory: false,
  };
}

export async function runTrial(
  bench: Bench,
  problem: Problem,
  slot: Slot,
): Promise<Trial> {
  const { client, tree } = bench;
  let started: RunView;
  try {
    started = await client.runs.start(
      requestFor(bench, problem.question, slot.arm),
    );
  } catch (error) {
    // A mistyped model would fail every other trial in the same way.
    if (
      !(error instanceof InquestError) ||
      error.problem.code === 'unknown_model'
    )
      throw error;
    return { ...slot, failure: error.message, run: null };
  }
  const { run, trouble } = await see(bench, started.id);
  const measures = await measure(client, run, problem, tree);
  const failure =
    trouble ??
    (run.report?.answer ? null : (run.report?.stop_reason ?? 'No report.'));
  return { ...slot, failure, run: measures };
}

/** To its end. Nobody is there to answer a pause, and an interrupted run must not go on spending. */
async function see({ client, signal }: Bench, id: string) {
  const waited = await client.runs
    .wait(id, { signal })
    .catch((error: unknown) => {
      if (!signal?.aborted) throw error;
      return client.runs.get(id);
    });
  if (waited.report) {
    const trouble =
      waited.phase === 'cancelled' ? waited.report.stop_reason : undefined;
    return { run: waited, trouble };
  }
  await client.runs.cancel(id);
  return {
    run: await client.runs.wait(id),
    trouble: waited.pause?.message ?? 'The evaluation was interrupted.',
  };
}
