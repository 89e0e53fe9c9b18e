import type { MemoryCommand, Message, RunCommand } from '@inquest/contracts';
import { auditQuotas, auditScope, type Logged } from '@inquest/rules/audit';
import {
  attemptIdFor,
  citationsToReport,
  jobsOut,
  phaseOf,
  runs,
} from '@inquest/rules/run';
import { startsOf } from './callers';
import { Dice } from './dice';
import { Executors } from './executors';
import { auditTurns } from './fairness';
import { Files } from './files';
import { Ledger } from './ledger';
import { Model } from './model';
import { Person } from './person';
import { Queue } from './queue';
import { weatherOf } from './weather';
import { World } from './world';

const MAX_STEPS_A_RUN = 200_000;

export interface Simulation {
  /** How each run ended. */
  phases: string[];
  log: Logged[];
  /** Empty if every promise held. */
  breaches: string[];
}

/** A few keys' runs, start to end, through the real rules. The seed decides everything that happens. */
export async function simulate(seed: number): Promise<Simulation> {
  const dice = new Dice(seed);
  const world = new World(dice, weatherOf(dice));
  const starts = startsOf(dice);
  const files = new Files(world);
  const model = new Model(world);
  const ledger = new Ledger(world, starts);
  const queue = new Queue(world, ledger);
  const executors = new Executors({ world, model, files, ledger }, queue);
  world.complete = (message) => withFacts(message, world, files, executors);
  const people = starts.map((start) => new Person(world, start));
  const breaches: string[] = [];
  try {
    if (!(await world.clock.run(MAX_STEPS_A_RUN * starts.length)))
      breaches.push('The runs never came to rest.');
  } catch (error) {
    executors.bugs.push(error);
  }
  if (world.pending.size > 0 || queue.rows.size > 0)
    breaches.push('A message or an attempt was left behind.');
  breaches.push(
    ...executors.bugs.map(
      (bug) =>
        `A rule threw: ${bug instanceof Error ? bug.stack : String(bug)}`,
    ),
    ...people.flatMap((person) => person.complaints()),
    ...model.complaints,
    ...auditTurns(queue.grants),
    ...audit(world),
  );
  const phases = starts.map(({ run_id }) => phaseOf(world.state(runs, run_id)));
  return { phases, log: world.log, breaches };
}

/** Each run on its own, as `admin audit` does, and then the allowances that runs share. */
const audit = ({ scopes, log }: World): string[] =>
  [
    ...[...scopes.values()].flatMap((scope) =>
      auditScope(scope, { settled: true }),
    ),
    ...auditQuotas(log),
  ].map(
    ({ guarantee, kind, stream_id, version, message }) =>
      `${guarantee}: ${kind} ${stream_id} v${version}: ${message}`,
  );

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
