import { resolveId, type InquestClient, type Kind } from '@inquest/client';
import { PROGRAM } from '../terminal/phrases';

export const findId = (
  client: InquestClient,
  typed: string,
  kinds?: readonly Kind[],
) => resolveId(client, typed, { kinds, lister: `\`${PROGRAM} list\`` });

export async function findRunId(client: InquestClient, typed: string) {
  return (await findId(client, typed, ['runs'])).id;
}
