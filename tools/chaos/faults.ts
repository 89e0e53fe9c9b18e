import type { TestServers, TestStack } from '@inquest/testing';
import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Dice } from '../simulate/dice';

export const LEASE_SECONDS = 3;

export interface Victims {
  stack: TestStack;
  servers: TestServers;
  dice: Dice;
}

type Process =
  TestServers['nats' | 'postgres'] | TestStack['processes'][number];

async function restart(
  process: Process,
  how: 'kill' | 'stop',
  dice: Dice,
  meanwhile?: () => Promise<void>,
) {
  await process[how]();
  await meanwhile?.();
  await sleep(dice.between(0, 1000));
  await process.start();
}

const anyService = ({ stack, dice }: Victims) => dice.pick(stack.processes);
const anyExecutor = ({ stack, dice }: Victims) =>
  stack.process('executor', dice.between(0, 1));

async function freeze(process: Process, duration_ms: number) {
  process.signal('SIGSTOP');
  await sleep(duration_ms);
  process.signal('SIGCONT');
}

/** Each fault ends with its victim running again. */
export const FAULTS: Record<string, (victims: Victims) => Promise<void>> = {
  'SIGKILL an executor': (victims) =>
    restart(anyExecutor(victims), 'kill', victims.dice),
  'SIGSTOP an executor past its lease': (victims) =>
    freeze(anyExecutor(victims), (LEASE_SECONDS + 1.5) * 1000),
  'SIGKILL PostgreSQL': ({ servers, dice }) =>
    restart(servers.postgres, 'kill', dice),
  'SIGKILL NATS and lose its store': ({ servers, dice }) =>
    restart(servers.nats, 'kill', dice, () =>
      rm(servers.nats.store, { recursive: true, force: true }),
    ),
  'SIGKILL a service': (victims) =>
    restart(anyService(victims), 'kill', victims.dice),
  'SIGSTOP a service': (victims) =>
    freeze(anyService(victims), victims.dice.between(500, 4000)),
  'SIGTERM a service': (victims) =>
    restart(anyService(victims), 'stop', victims.dice),
  'Restart PostgreSQL': ({ servers, dice }) =>
    restart(servers.postgres, 'stop', dice),
  'SIGKILL NATS': ({ servers, dice }) => restart(servers.nats, 'kill', dice),
};
