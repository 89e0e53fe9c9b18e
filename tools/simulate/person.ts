import {
  LIMITS,
  MODES,
  ON_UNKNOWN,
  ROLES,
  runStream,
  type ModelBinding,
  type RunCommand,
  type RunSpec,
} from '@inquest/contracts';
import { phaseOf, runs, runView, settingsOf } from '@inquest/rules/run';
import { runSettings } from '@inquest/rules/workspace';
import type { Start } from './callers';
import type { Process } from './clock';
import type { Dice } from './dice';
import type { World } from './world';

/** After this many answers to pauses, the person gives up and asks for the report. */
const MAX_ANSWERS = 8;

const TIGHT_LIMITS = {
  max_agents: 8,
  max_depth: 2,
  max_nodes: 8,
  max_children: 3,
  max_replans: LIMITS.max_replans.max,
  max_jobs: 20,
  max_requests: 30,
  max_tokens: 60_000,
  max_seconds: 90,
};

function requestedRun(dice: Dice): RunSpec {
  const model: ModelBinding = {
    name: 'simulated',
    connection: 'simulated',
    thinking_mode: 'low',
    thinking_tokens: dice.pick([0, 2048]),
    context_tokens: dice.pick([8192, 128_000, 128_000]),
    overhead_tokens: 0,
    native_tools: dice.chance(0.8),
    concurrency: null,
    local: false,
    metered: true,
    warnings: [],
  };
  const limits = Object.entries(TIGHT_LIMITS)
    .filter(() => dice.chance(0.15))
    .map(
      ([name, most]) =>
        [
          name,
          dice.between(LIMITS[name as keyof typeof TIGHT_LIMITS].min, most),
        ] as const,
    );
  const problem = dice.pick([
    'Why does `retry` time out?',
    'Design a migration to deadlines.',
  ]);
  const request = {
    workspace_id: 'w',
    problem,
    mode: dice.pick([...MODES, MODES[0]]),
    on_unknown: dice.pick(ON_UNKNOWN),
    limits: Object.fromEntries(limits),
  };
  const models = Object.fromEntries(
    ROLES.map((role) => [role, model]),
  ) as RunSpec['settings']['models'];
  return {
    session_id: 's',
    workspace: { id: 'w', path: '/w' },
    problem,
    settings: runSettings(request, models),
    memory: dice.chance(0.5) ? { recalled: [] } : undefined,
    actor: 'person',
    trace_id: '0',
  };
}

/** Somebody who starts a run, interferes with it at any moment, and in the end answers every pause. */
export class Person {
  private readonly run_id: string;
  /** The run took a cancel, so it must end as cancelled. */
  private hasCancelled = false;
  private answers = 0;

  constructor(
    private readonly world: World,
    { run_id, delay_ms }: Start,
  ) {
    this.run_id = run_id;
    world.watch(runStream, (id, events) => {
      if (
        id === run_id &&
        events.some(({ type }) => type === 'RunPaused' || type === 'RunResumed')
      )
        world.clock.spawn(this.answerPause());
    });
    world.clock.spawn(this.startAndInterfere(delay_ms));
  }

  /** Once all has come to rest. */
  complaints(): string[] {
    const phase = phaseOf(this.world.state(runs, this.run_id));
    if (phase === 'running' || phase === 'paused')
      return [`${this.run_id} is stuck in phase ${phase}.`];
    return this.hasCancelled && phase !== 'cancelled'
      ? [`${this.run_id} lost a cancel that it had accepted.`]
      : [];
  }

  private *startAndInterfere(delay_ms: number): Process {
    const { dice } = this.world;
    yield delay_ms;
    this.world.execute(runs, this.run_id, {
      type: 'StartRun',
      spec: requestedRun(dice),
    });
    while (dice.chance(0.4)) {
      yield dice.between(0, 40_000);
      const command = dice.pick<RunCommand>([
        { type: 'PauseRun' },
        { type: 'PauseRun' },
        { type: 'ResumeRun' },
        { type: 'CancelRun' },
        { type: 'AddInput', text: 'Mind the retries.' },
        { type: 'AddInput', text: 'Only the new client.', as_constraint: true },
      ]);
      const refusal = this.world.execute(runs, this.run_id, command);
      this.hasCancelled ||= command.type === 'CancelRun' && !refusal;
    }
  }

  private *answerPause(): Process {
    const { dice } = this.world;
    yield dice.pick([dice.between(0, 100), dice.between(0, 120_000)]);
    const names =
      runView(this.world.state(runs, this.run_id), 0).pause?.choices.map(
        ({ name }) => name,
      ) ?? [];
    if (names.length === 0) return;
    const givesUp = ++this.answers > MAX_ANSWERS && names.includes('finish');
    const choice = givesUp
      ? 'finish'
      : dice.pick([...names, ...names.slice(0, 1), ...names.slice(0, 1)]);
    const { mode } = settingsOf(this.world.state(runs, this.run_id));
    const settings =
      choice === 'apply_settings'
        ? { ...requestedRun(dice).settings, mode }
        : undefined;
    this.world.execute(runs, this.run_id, {
      type: 'ResumeRun',
      choice,
      settings,
      next_run_id: 'run-next',
    });
  }
}
