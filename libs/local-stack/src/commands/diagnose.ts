import { MIB } from '@inquest/contracts';
import { DEFAULT_MIN_FREE_MIB, diskProblem } from '@inquest/rules/access';
import { thousands } from '@inquest/text';
import { accessSync, constants } from 'node:fs';
import { databaseDisk, fullDisk, nearestFolder } from '../home/disk';
import { homeOf, type Environment, type Home } from '../home/paths';
import { currentBuildId, readyState } from '../home/state';
import { lockHolder } from '../processes/lock';
import { NATS, POSTGRES } from '../servers/catalog';
import { clusterNeeds, dataFolder } from '../servers/cluster';
import { findInstallation, type Need } from '../servers/installation';
import { canUnpack, howToInstall } from '../servers/obtain';

export interface Finding {
  name: string;
  ok: boolean;
  detail: string;
}

type Verdict = Omit<Finding, 'name'>;

/** Whether the local stack can run here, and whether it does. Starts and changes nothing. */
export function diagnose({ env }: { env: Environment }): Promise<Finding[]> {
  const home = homeOf(env);
  const checks: Record<string, () => Verdict | Promise<Verdict>> = {
    node: checkNode,
    home: () => checkHome(home),
    disk: () => checkDisk(home, env),
    postgres: async () =>
      checkServer({
        kind: POSTGRES,
        env,
        ...(await clusterNeeds(home.folder)),
      }),
    nats: () => checkServer({ kind: NATS, env }),
    stack: () => checkStack(home),
  };
  return Promise.all(
    Object.entries(checks).map(async ([name, check]) => {
      try {
        return { name, ...(await check()) };
      } catch (error) {
        return { name, ok: false, detail: (error as Error).message };
      }
    }),
  );
}

function checkNode(): Verdict {
  const version = process.versions.node;
  const ok = version.localeCompare('20.19', 'en', { numeric: true }) >= 0;
  return { ok, detail: ok ? version : `${version}. Install 20.19 or later.` };
}

function checkHome({ folder }: Home): Verdict {
  try {
    accessSync(`${nearestFolder(folder)}/`, constants.W_OK);
  } catch {
    const detail = `Cannot write to ${folder}. Set INQUEST_HOME to a folder of your own.`;
    return { ok: false, detail };
  }
  const data = dataFolder(folder);
  return { ok: true, detail: data ? `${folder}, database in ${data}` : folder };
}

function checkDisk(home: Home, env: Environment): Verdict {
  const min_free_mib = Number(
    env.INQUEST_MIN_FREE_MIB?.trim() || DEFAULT_MIN_FREE_MIB,
  );
  const [folder, disk] = databaseDisk(home);
  const problem = fullDisk(home) ?? diskProblem(folder, disk, min_free_mib);
  const free_mib = Math.floor((disk.bavail * disk.bsize) / MIB);
  return { ok: !problem, detail: problem ?? `${thousands(free_mib)} MiB free` };
}

async function checkServer(need: Need): Promise<Verdict> {
  const found = await findInstallation(need);
  if (found) return { ok: true, detail: `${found.version} at ${found.path}` };
  if (!canUnpack(need.env)) return { ok: false, detail: howToInstall(need) };
  const detail = "Not installed. The first start unpacks the system's package.";
  return { ok: true, detail };
}

async function checkStack(home: Home): Promise<Verdict> {
  const state = readyState(home);
  if (!state) {
    const detail = lockHolder(home.lock)
      ? `Starting or stopping. See ${home.logs}`
      : 'Not running. The next command starts it.';
    return { ok: true, detail };
  }
  const problem = await whyNotReady(state.url);
  if (problem) return { ok: false, detail: `${problem} See ${home.logs}` };
  const stale = state.build_id !== currentBuildId();
  const note = stale
    ? ', from another build. The next command replaces it.'
    : '';
  return { ok: true, detail: `Ready at ${state.url}${note}` };
}

/** What the gateway's `/readyz` holds against it, if anything. */
async function whyNotReady(url: string): Promise<string | undefined> {
  try {
    const reply = await fetch(`${url}/readyz`, {
      signal: AbortSignal.timeout(5000),
    });
    if (reply.ok) return undefined;
    const { problems } = (await reply.json()) as { problems: string[] };
    return `${url} is not ready. ${problems.join(' ')}`;
  } catch {
    return `${url} is not ready. If it stays so, run: inquest down.`;
  }
}
