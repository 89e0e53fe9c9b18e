import type { InquestClient } from '@inquest/client';
import type { InvestigationView, StartRunBody } from '@inquest/contracts';
import { interruption, refusalCode } from '../../exit';
import { connect, profileId, remoteUrl } from '../../gateway/connect';
import { findId } from '../../gateway/ids';
import { pushedCommit, register } from '../../gateway/workspace';
import { challengeView } from '../../investigations/verdicts';
import { notify, stdout } from '../../terminal/screen';
import { attend } from '../plan/attend';
import { settingsOf, type PlanFlags } from '../plan/flags';
import { findIncluded, uploadIncluded } from '../plan/include';
import { startWithAModel } from '../plan/start';

export interface ChallengeFlags extends PlanFlags {
  idempotency_key?: string;
}

export async function challengeCommand(typed: string, flags: ChallengeFlags) {
  const included = await findIncluded([typed], flags);
  const client = await connect();
  const { id } = await findId(client, typed, ['investigations']);
  const { id: workspace_id, clone } = await register(
    client,
    flags,
    !!remoteUrl,
  );
  const body = {
    ...settingsOf(flags),
    workspace_id,
    profile_id: await profileId(),
    ref: flags.ref ?? (clone && (await pushedCommit(clone))),
    sources: await uploadIncluded(client, included),
  };

  const signal = interruption();
  const run = await startOrJoin(client, id, body, flags);
  await attend({ client, flags, signal }, run, 0);
  if (flags.detach || !(await client.runs.get(run.id)).report) return;

  const investigation = await withVerdicts(client, id, run.id, signal);
  if (!flags.json && flags.format !== 'markdown')
    stdout.draw(investigation, challengeView(run.id));
}

async function startOrJoin(
  client: InquestClient,
  id: string,
  body: StartRunBody,
  { idempotency_key }: ChallengeFlags,
) {
  try {
    return await startWithAModel(
      (asked) =>
        client.investigations.challenge(id, asked, { idempotency_key }),
      body,
    );
  } catch (error) {
    if (refusalCode(error) !== 'session_busy') throw error;
    const { challenges } = await client.investigations.get(id);
    const under_way = challenges.findLast(
      ({ workspace_id, phase }) =>
        phase === 'running' && workspace_id === body.workspace_id,
    );
    if (!under_way) throw error;
    notify(
      'Joining the challenge that is under way. It keeps its own options.',
    );
    return client.runs.get(under_way.run_id);
  }
}

/** They follow the report by a moment, and the caller's next step must not overtake them. */
async function withVerdicts(
  { investigations }: InquestClient,
  id: string,
  run_id: string,
  signal: AbortSignal,
): Promise<InvestigationView> {
  const view = await investigations.get(id);
  const recorded = view.challenges.find((each) => each.run_id === run_id);
  if (recorded && recorded.phase !== 'running') return view;
  const events = investigations.follow(id, { after: view.version, signal });
  for await (const { type, data } of events)
    if (type === 'ChallengeFinished' && data.run_id === run_id) break;
  return investigations.get(id);
}
