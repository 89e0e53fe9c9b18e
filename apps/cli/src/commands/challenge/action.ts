import { interruption } from '../../exit';
import { connect } from '../../gateway/connect';
import { findId } from '../../gateway/ids';
import { challengeView } from '../../investigations/verdicts';
import { notify, stdout } from '../../terminal/screen';
import { attend } from '../plan/attend';
import type { PlanFlags } from '../plan/flags';
import { findIncluded } from '../plan/include';
import { requestOf } from '../plan/request';
import { startWithAModel } from '../plan/start';

export interface ChallengeFlags extends PlanFlags {
  idempotency_key?: string;
}

export async function challengeCommand(typed: string, flags: ChallengeFlags) {
  const included = await findIncluded([typed], flags);
  const client = await connect();
  const { id } = await findId(client, typed, ['investigations']);
  const body = await requestOf(client, flags, included);

  const signal = interruption();
  const { idempotency_key } = flags;
  const run = await startWithAModel(
    (asked) =>
      client.investigations.challengeOrJoin(id, asked, { idempotency_key }),
    body,
  );
  for (const warning of run.warnings ?? []) notify(warning);
  await attend({ client, flags, signal }, run, 0);
  if (flags.detach || !(await client.runs.get(run.id)).report) return;

  // The caller's next step must not overtake the verdicts.
  const investigation = await client.investigations.afterChallenge(
    id,
    run.id,
    signal,
  );
  if (!flags.json && flags.format !== 'markdown')
    stdout.draw(investigation, challengeView(run.id));
}
