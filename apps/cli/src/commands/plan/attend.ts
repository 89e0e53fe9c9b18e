import type { InquestClient } from '@inquest/client';
import type { RunView } from '@inquest/contracts';
import { EXIT } from '../../exit';
import { deliver } from '../../runs/deliver';
import { showAgents } from '../../runs/live-agents';
import { pauseView } from '../../runs/pause-view';
import { Progress } from '../../runs/progress';
import { QueueNotices } from '../../runs/queue-notices';
import { reportView } from '../../runs/report-view';
import { cleanAll } from '../../terminal/clean';
import { runCommand } from '../../terminal/phrases';
import { notify, present, stderr, type Canvas } from '../../terminal/screen';
import { answerPause } from './answer';
import { askChoice, canAsk } from './ask';
import type { PlanFlags } from './flags';

export interface Watcher {
  client: InquestClient;
  flags: PlanFlags;
  /** Aborted by Ctrl-C. */
  signal: AbortSignal;
}

/** Stays with a run until it ends or is left paused, and prints how it stands. */
export async function attend(
  watcher: Watcher,
  run: RunView,
  seen_version: number,
): Promise<void> {
  const { client, flags, signal } = watcher;
  if (run.next_run_id && seen_version < run.version) {
    notify(
      `Run ${run.id} is cancelled. Its input is now run ${run.next_run_id}.`,
    );
    return attend(watcher, await client.runs.get(run.next_run_id), 0);
  }
  if (flags.detach) {
    present(run, ({ id }) => [id], flags);
    if (!run.report) stderr.draw(run, waysBack);
    return;
  }
  try {
    for (;;) {
      if (run.phase === 'running' || seen_version === 0) {
        const agents = showAgents(client, run.id);
        run = await watch(watcher, run.id, seen_version).finally(agents.stop);
      }
      if (!run.pause || !canAsk()) break;
      const choice = await askChoice(run, run.pause, signal);
      if (!choice) return await conclude(watcher, run, waysBack);
      seen_version = run.version;
      run = await answerPause(client, run, { choice });
      if (run.next_run_id) return await attend(watcher, run, seen_version);
    }
  } catch (error) {
    stderr.write(['']);
    stderr.draw(run, waysBack);
    throw error;
  }
  await conclude(watcher, run);
}

export async function conclude(
  { client, flags }: Watcher,
  run: RunView,
  if_paused = pauseView,
): Promise<void> {
  if (run.report || flags.json) await deliver(client, run, reportView, flags);
  if (run.pause) stderr.draw(run, if_paused);
  process.exitCode = exitCodeOf(run, flags);
}

export function exitCodeOf({ phase }: RunView, { strict }: PlanFlags): number {
  const stopped = phase === 'paused' || phase === 'cancelled';
  return stopped || (strict && phase !== 'answered')
    ? EXIT.incomplete
    : EXIT.ok;
}

/** Shows the steps after `seen_version`. The earlier events are read for the nodes' questions. */
async function watch(
  { client, signal }: Watcher,
  id: string,
  seen_version: number,
): Promise<RunView> {
  const progress = new Progress(stderr);
  const queue = new QueueNotices(client, id);
  let run: RunView | undefined;
  for await (const event of client.runs.follow(id, { signal })) {
    queue.heard();
    const lines = progress.lines(cleanAll(event));
    if (event.version <= seen_version) continue;
    stderr.write(lines);
    if (event.type !== 'RunPaused') continue;
    const now = await client.runs.get(id);
    if (now.phase !== 'paused') continue;
    run = now;
    break;
  }
  queue.stop();
  stderr.write(['']);
  return run ?? client.runs.get(id);
}

function waysBack({ id }: RunView, canvas: Canvas): string[] {
  const way = (flag: string) => runCommand(flag, id, canvas);
  return [
    'Detached. The run is not cancelled.',
    `  Return: ${way('--resume')}`,
    `  Cancel: ${way('--cancel')}`,
  ];
}
