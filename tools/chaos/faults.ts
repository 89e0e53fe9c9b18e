import { present } from '@inquest/prelude';
import {
  eventually,
  type Relay,
  type SmallDisk,
  type TestServers,
  type TestStack,
} from '@inquest/testing';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { Dice } from '../simulate/dice';

export const LEASE_SECONDS = 3;

export interface Victims {
  stack: TestStack;
  servers: TestServers;
  dice: Dice;
  /** For each replica of the services, its way to each server. */
  networks: Record<Server, Relay>[];
  /** Holds both servers' data, and every log. */
  disk?: SmallDisk;
}

type Server = 'postgres' | 'nats';

type Process =
  TestServers['nats' | 'postgres'] | TestStack['processes'][number];

async function restart(process: Process, how: 'kill' | 'stop', dice: Dice) {
  await process[how]();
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

/** Long enough, at times, for leases to run out and for both clients to give their server up. */
const LONGEST_SILENCE_MS = 17_000;

/** Cuts one replica of every service off from these servers, or both replicas. */
const partition =
  (...servers: Server[]) =>
  async ({ networks, dice }: Victims) => {
    const sides = dice.chance(0.5) ? networks : [dice.pick(networks)];
    const relays = sides.flatMap((side) =>
      servers.map((server) => side[server]),
    );
    const isSilent = dice.chance(0.7);
    for (const relay of relays) relay[isSilent ? 'silence' : 'cut']();
    await sleep(
      dice.between(500, dice.chance(0.25) ? LONGEST_SILENCE_MS : 5000),
    );
    // What was sent meanwhile either arrives late or is lost.
    if (dice.chance(0.3)) for (const relay of relays) relay.cut();
    for (const relay of relays) relay.mend();
  };

export const FULL_DISK = 'Fill the disk';

async function fillDisk({ disk, servers, dice }: Victims) {
  const small = present(disk, 'the small disk');
  await small.fill();
  await sleep(dice.between(1000, 3 * LEASE_SECONDS * 1000));
  await small.free();
  // PostgreSQL exits if its log finds no room. This stands in for whatever supervises it.
  await eventually(async () => {
    if (!servers.postgres.pid) await servers.postgres.start();
    const client = new pg.Client(servers.database_url).on('error', () => {});
    await client.connect();
    await client.end();
  }, 120_000);
}

/** Each fault ends with its victim running again. */
export const FAULTS: Record<string, (victims: Victims) => Promise<void>> = {
  'SIGKILL an executor': (victims) =>
    restart(anyExecutor(victims), 'kill', victims.dice),
  'SIGSTOP an executor past its lease': (victims) =>
    freeze(anyExecutor(victims), (LEASE_SECONDS + 1.5) * 1000),
  'SIGKILL PostgreSQL': ({ servers, dice }) =>
    restart(servers.postgres, 'kill', dice),
  'SIGKILL NATS, which loses its messages': ({ servers, dice }) =>
    restart(servers.nats, 'kill', dice),
  'Partition from PostgreSQL': partition('postgres'),
  'Partition from NATS': partition('nats'),
  'Partition from both': partition('postgres', 'nats'),
  [FULL_DISK]: fillDisk,
  'SIGKILL a service': (victims) =>
    restart(anyService(victims), 'kill', victims.dice),
  'SIGSTOP a service': (victims) =>
    freeze(anyService(victims), victims.dice.between(500, 4000)),
  'SIGTERM a service': (victims) =>
    restart(anyService(victims), 'stop', victims.dice),
  'Restart PostgreSQL': ({ servers, dice }) =>
    restart(servers.postgres, 'stop', dice),
};
