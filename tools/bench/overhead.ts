import {
  builtProgram,
  CHECKOUT,
  cleanEnvironment,
  createDatabase,
  makeFolder,
  serveModel,
} from '@inquest/testing';
import { execa } from 'execa';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { overheadOf } from './load';
import { withRig } from './rig';

type Overhead = Awaited<ReturnType<typeof overheadOf>>;

/** `leaf` runs with an instant model, beside two engines that make the same requests in one process. */
export async function benchOverhead() {
  const peers = makeFolder('peers');
  cpSync(join(CHECKOUT, 'tools/bench/peers'), peers, { recursive: true });
  await execa('npm', ['install', '--ignore-scripts', '--loglevel=error'], {
    cwd: peers,
  });
  const bodies = await requestsOfALeaf();
  return withRig({}, async ({ leaf, model, stack }) => {
    const inquest = await overheadOf(leaf);
    await stack.stop();
    const measure = async (name: string) => {
      const input = JSON.stringify({
        peers,
        name,
        bodies,
        model_url: model.url,
        database_url: await createDatabase(),
      });
      const options = { input, env: cleanEnvironment(), extendEnv: false };
      const { stdout } = await execa(
        process.execPath,
        [builtProgram('bench-peer')],
        options,
      );
      return JSON.parse(stdout.split('\n').at(-1) ?? '') as Overhead;
    };
    const [langgraph, dbos] = [
      await measure('langgraph'),
      await measure('dbos'),
    ];
    return {
      inquest,
      langgraph,
      dbos,
      runs_per_second_over_langgraph:
        inquest.runs_per_second / langgraph.runs_per_second,
      alone_over_langgraph: inquest.alone_ms / langgraph.alone_ms,
    };
  });
}

async function requestsOfALeaf(): Promise<unknown[]> {
  const bodies: unknown[] = [];
  const recorder = await serveModel({
    intercept: (_prompt, body) => void bodies.push(JSON.parse(body)),
  });
  await withRig({ env: { INQUEST_COMPATIBLE_URL: recorder.url } }, ({ leaf }) =>
    leaf(),
  );
  await recorder.stop();
  return bodies;
}
