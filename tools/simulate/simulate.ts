import type { MemoryCommand, Message, RunCommand } from '@inquest/contracts';
import { attempts } from '@inquest/rules/attempt';
import { auditScope, type Logged } from '@inquest/rules/audit';
import { budgets } from '@inquest/rules/budget';
import type { AnyDecider } from '@inquest/rules/decider';
import { deliveries } from '@inquest/rules/delivery';
import { memories } from '@inquest/rules/memory';
import {
  attemptIdFor,
  citationsToReport,
  jobsOut,
  phaseOf,
  runs,
} from '@inquest/rules/run';
import { Dice } from './dice';
import { Executors } from './executors';
import { Files } from './files';
import { Model } from './model';
import { Person, requestedRun } from './person';
import { weatherOf } from './weather';
import { World } from './world';

const RUN_ID = 'run-simulated';
const MAX_STEPS = 200_000;
const SCRIPTS = [
  'leaf',
  'leaf',
  'leaf',
  'tree',
  'tree',
  'chain',
  'nested',
  'repair',
  'synthesis',
];

export const RULES: AnyDecider[] = [
  runs,
  attempts,
  budgets,
  deliveries,
  memories,
];

export interface Simulation {
  phase: string;
  log: Logged[];
  /** Empty if every promise held. */
  breaches: string[];
}

/** One run, start to end, through the real deciders. The seed decides everything that happens. */
export async function simulate(
  seed: number,
  rules = RULES,
): Promise<Simulation> {
  const dice = new Dice(seed);
  const world = new World(dice, weatherOf(dice), rules);
  const files = new Files(world);
  const model = new Model(world, dice.pick(SCRIPTS));
  const executors = new Executors(world, model, files, dice.pick([1, 2, 6]));
  world.complete = (message) => withFacts(message, world, files, executors);
  const person = new Person(world, RUN_ID);
  const breaches: string[] = [];
  try {
    world.execute(runs, RUN_ID, { type: 'StartRun', spec: requestedRun(dice) });
    if (!(await world.clock.run(MAX_STEPS)))
      breaches.push('The run never came to rest.');
  } catch (error) {
    executors.bugs.push(error);
  }
  for (const bug of executors.bugs)
    breaches.push(
      `A rule threw: ${bug instanceof Error ? bug.stack : String(bug)}`,
    );

  const phase = phaseOf(world.state(runs, RUN_ID));
  const journalled = new Set(
    world.log.flatMap(({ event }) =>
      event.type === 'RequestSending' && 'request_id' in event
        ? [event.request_id]
        : [],
    ),
  );
  const seenFromOutside: [holds: boolean, otherwise: string][] = [
    [
      phase !== 'running' && phase !== 'paused',
      `The run is stuck in phase ${phase}.`,
    ],
    [
      world.pending.size === 0 && executors.queued === 0,
      'A message or an attempt was left behind.',
    ],
    [
      !person.hasCancelled || phase === 'cancelled',
      'An accepted cancel was lost.',
    ],
    [
      new Set(model.received).size === model.received.length,
      'The model was sent a request twice.',
    ],
    [
      model.received.every((id) => journalled.has(id)),
      'The model was sent a request that is not in the journal.',
    ],
  ];
  breaches.push(
    ...seenFromOutside
      .filter(([holds]) => !holds)
      .map(([, otherwise]) => otherwise),
    ...auditScope(world.log, { settled: true }).map(
      (breach) =>
        `${breach.guarantee}: ${breach.kind} ${breach.stream_id} v${breach.version}: ${breach.message}`,
    ),
  );
  return { phase, log: world.log, breaches };
}

/** What a service asks an executor before it decides. */
function withFacts(
  message: Message,
  world: World,
  files: Files,
  executors: Executors,
): RunCommand | MemoryCommand {
  const command = message.command as RunCommand | MemoryCommand;
  if (command.type === 'ExtractNotes')
    return {
      ...command,
      sources_match: !world.dice.chance(world.weather.file_changes),
    };
  const run = world.state(runs, message.id);
  if (command.type === 'CheckClock') {
    const intervals = jobsOut(run).flatMap((job) =>
      executors.intervalsOf(attemptIdFor(run, job.id)),
    );
    return { ...command, intervals };
  }
  if (command.type !== 'FinishRun' || world.dice.chance(0.1)) return command;
  return { ...command, citations: files.check(citationsToReport(run)) };
}
