import type { RunView } from '@inquest/contracts';
import { interruption } from '../../exit';
import { connect } from '../../gateway/connect';
import { deliver, fullView } from '../../runs/deliver';
import { answerPause } from './answer';
import { canAsk } from './ask';
import { attend, conclude, exitCodeOf, type Watcher } from './attend';
import type { Control, PlanFlags } from './flags';
import { chosenSettings } from './settings';
import { chooseRun } from './target';

type Act = (watcher: Watcher, run: RunView) => Promise<void>;

const ACTS: Record<Control, Act> = { status, pause, resume, cancel };

export async function controlRun(
  control: Control,
  words: string[],
  flags: PlanFlags,
): Promise<void> {
  const client = await connect();
  const id = await chooseRun(client, control, words, flags);
  if (!id) return;
  const run = await client.runs.get(id);
  await ACTS[control]({ client, flags, signal: interruption() }, run);
}

async function status({ client, flags }: Watcher, run: RunView) {
  await deliver(client, run, fullView, flags);
  process.exitCode = exitCodeOf(run, flags);
}

async function pause(watcher: Watcher, { id }: RunView) {
  await conclude(watcher, await watcher.client.runs.pause(id));
}

async function cancel(watcher: Watcher, { id }: RunView) {
  const { client, flags, signal } = watcher;
  const run = await client.runs.cancel(id);
  if (flags.detach) return attend(watcher, run, run.version);

  // The report follows a moment later, once its citations have been checked.
  const events = client.runs.follow(id, { after: run.version, signal });
  for await (const { type } of events) if (type === 'RunFinished') break;
  await conclude(watcher, await client.runs.get(id));
}

async function resume(watcher: Watcher, run: RunView) {
  const { client, flags } = watcher;
  const { choice } = flags;
  const settings = chosenSettings(flags);
  if (choice === undefined && !settings) {
    if (!run.pause) return attend(watcher, run, run.report ? run.version : 0);
    const asks = canAsk() && !flags.detach && run.pause.choices.length > 1;
    if (asks) return attend(watcher, run, run.version);
  }
  const resumed = await answerPause(client, run, { choice, settings });
  await attend(watcher, resumed, run.version);
}
