import {
  eventually,
  makeWorkspace,
  mountSmallDisk,
  relayTo,
  serveModel,
  startServers,
  startStack,
} from '@inquest/testing';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Dice } from '../simulate/dice';
import { Callers, type Outcome } from './callers';
import { FAULTS, FULL_DISK, LEASE_SECONDS } from './faults';
import { inspect, type Served } from './inspect';

const RUNS_AT_ONCE = 12;
const DISK_MIB = 1024;
const MODEL_LATENCY_MS = 150;

const FILES = {
  'checkout.py':
    'def checkout(order):\n    """Pays, unless it times out."""\n    return pay(order, timeout=5)\n',
};

export interface ChaosOptions {
  /** It goes on until it has had at least this many of each. */
  runs: number;
  faults: number;
  seed: number;
  progress?: (line: string) => void;
}

/** Two replicas of each service as real processes, under load, while one fault follows another. */
export async function chaos(options: ChaosOptions) {
  const dice = new Dice(options.seed);
  const served: Served = new Map();
  const model = await serveModel({
    latency_ms: MODEL_LATENCY_MS,
    intercept(prompt, body) {
      const ticket = Number(/\(ticket (\d+)\)/.exec(prompt.text)?.[1]);
      served.set(ticket, [...(served.get(ticket) ?? []), body]);
    },
  });
  const disk = mountSmallDisk(DISK_MIB);
  if (!disk)
    options.progress?.(
      'The disk is never filled: mounting a small one takes root, on Linux.',
    );
  const servers = await startServers(disk?.folder);
  const networks = await Promise.all(
    [0, 1].map(async () => ({
      postgres: await relayTo(servers.database_url),
      nats: await relayTo(servers.nats_url),
    })),
  );
  const env = {
    INQUEST_COMPATIBLE_URL: model.url,
    INQUEST_LEASE_SECONDS: `${LEASE_SECONDS}`,
    INQUEST_DATABASE_DISK: disk?.folder,
    INQUEST_MIN_FREE_MIB: '16',
  };
  const stack = await startStack({
    servers,
    split: true,
    replicas: 2,
    env,
    logs: disk && join(disk.folder, 'logs'),
    envOf: (replica) => ({
      INQUEST_DATABASE_URL: networks[replica]?.postgres.url,
      INQUEST_NATS_URL: networks[replica]?.nats.url,
    }),
  });
  try {
    const workspace = await stack.client.workspaces.register({
      path: makeWorkspace(FILES),
    });
    const callers = new Callers(stack, workspace.id, dice);
    const outcomes: Outcome[] = [];
    const faults: string[] = [];
    let tickets = 0;
    const goesOn = () =>
      tickets < options.runs || faults.length < options.faults;

    const load = Array.from({ length: RUNS_AT_ONCE }, async () => {
      while (goesOn()) outcomes.push(await callers.see(++tickets));
    });
    const havoc = async () => {
      const menu = Object.entries(FAULTS).filter(
        ([name]) => disk ?? name !== FULL_DISK,
      );
      while (goesOn()) {
        await sleep(dice.between(500, 2500));
        // Every kind once, in order, and then by chance.
        const [name, inflict] = menu[faults.length] ?? dice.pick(menu);
        await inflict({ stack, servers, dice, networks, disk });
        faults.push(name);
        options.progress?.(
          `${faults.length} faults, ${outcomes.length} runs ended: ${name}`,
        );
      }
    };
    await Promise.all([...load, havoc()]);
    const findings = await eventually(
      () => inspect(stack.database_url, outcomes, served),
      120_000,
    );
    return {
      faults,
      phases: outcomes.map(({ run }) => run.phase),
      ...findings,
    };
  } finally {
    await stack.stop();
    await Promise.all([servers.stop(), model.stop()]);
    disk?.unmount();
  }
}
