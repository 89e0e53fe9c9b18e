import type { InquestClient, Kind } from '@inquest/client';
import { connect } from '../../gateway/connect';
import { findId } from '../../gateway/ids';
import { showInvestigation } from '../../investigations/show';
import { deliver, fullView } from '../../runs/deliver';
import type { ShowFlags } from './flags';

const SHOW = {
  runs: showRun,
  investigations: showInvestigation,
} satisfies Record<Kind, unknown>;

export async function showCommand(typed: string, flags: ShowFlags) {
  const client = await connect();
  const { kind, id } = await findId(client, typed);
  await SHOW[kind](client, id, flags);
}

async function showRun(client: InquestClient, id: string, flags: ShowFlags) {
  const run = await client.runs.get(id, { at: flags.at });
  // Usage is only known as it stands now.
  const usage = flags.at ? undefined : await client.runs.usage(id);
  await deliver(
    client,
    run,
    (run, canvas) => fullView(run, canvas, usage),
    flags,
  );
}
