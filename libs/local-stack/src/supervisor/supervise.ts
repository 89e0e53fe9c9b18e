import { rmSync } from 'node:fs';
import { writeJson } from '../home/files';
import { currentBuildId, type StackState } from '../home/state';
import type { Daemon } from '../processes/daemon';
import { identifySelf } from '../processes/identity';
import { endRoster, inStages } from '../processes/roster';
import { idleLimitSeconds, untilUnwanted } from './idle';
import { layOut, type LayoutOptions } from './layout';
import { log } from './log';
import { keepRunning } from './restart';

interface Options extends LayoutOptions {
  stop: AbortController;
  onReady: () => void;
}

/** The stack's whole life. The caller holds the home's lock throughout. */
export async function supervise(options: Options): Promise<void> {
  const { home, split, stop } = options;
  const { signal } = stop;
  const build_id = currentBuildId();
  const limit_seconds = idleLimitSeconds(options.env);
  options.notify('Starting the local stack.');
  if (await endRoster(home.roster)) log('Ended what a killed supervisor left.');

  const { url, api_key, servers, hosts } = await layOut(options);
  const daemons = [...servers, ...hosts];
  const publish = () => {
    if (signal.aborted || !daemons.every(({ ready }) => ready)) {
      return rmSync(home.state, { force: true });
    }
    const processes = [
      { name: 'supervisor', ...identifySelf() },
      ...daemons.flatMap(({ name, id }) => (id ? { name, ...id } : [])),
    ];
    const state: StackState = { url, api_key, build_id, split, processes };
    writeJson(home.state, state);
  };
  const startAll = (group: Daemon[]) =>
    Promise.all(group.map((daemon) => daemon.start(signal)));

  try {
    await startAll(servers);
    await startAll(hosts);
    publish();
    log(`Ready at ${url}, build ${build_id}.`);
    options.onReady();
    stop.abort(
      await Promise.race([
        untilUnwanted({ home, url, api_key, limit_seconds }, signal),
        ...daemons.map((daemon) => keepRunning(daemon, home, publish, signal)),
      ]),
    );
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    stop.abort('a failure');
    publish();
    log(`Stopping: ${signal.reason}.`);
    await inStages(daemons, (daemon) => daemon.stop());
  }
}
