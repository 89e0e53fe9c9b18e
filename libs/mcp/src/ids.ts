import { resolveId, type InquestClient, type Kind } from '@inquest/client';
import { INVESTIGATION_PREFIX, Name } from '@inquest/contracts';

export const Id = Name.toLowerCase();

const FULL_ID = /^(run|thinkdeep)-[\da-f-]{36}$/;

/** From an id or its start, as the CLI takes it. A whole one needs no look-up. */
export async function fullId(
  client: InquestClient,
  typed: string,
  ...kinds: Kind[]
): Promise<string> {
  if (FULL_ID.test(typed)) return typed;
  return (await resolveId(client, typed, { kinds, lister: 'The list tool' }))
    .id;
}

export const isInvestigation = (id: string) =>
  id.startsWith(INVESTIGATION_PREFIX);
