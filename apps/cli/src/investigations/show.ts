import type { InquestClient } from '@inquest/client';
import { writeUp } from '@inquest/rules/investigation';
import type { ShowFlags } from '../commands/show/flags';
import { cleanAll } from '../terminal/clean';
import { present, stdout } from '../terminal/screen';
import { stateView } from './state-view';

export async function showInvestigation(
  client: InquestClient,
  id: string,
  flags: ShowFlags,
) {
  const investigation = await client.investigations.get(id, { at: flags.at });
  if (flags.format === 'markdown')
    stdout.write([writeUp(cleanAll(investigation))]);
  else present(investigation, stateView, flags);
}
