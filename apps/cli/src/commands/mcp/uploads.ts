import type { InquestClient } from '@inquest/client';
import { UPLOAD_LIFETIME_MINUTES, type GivenSource } from '@inquest/contracts';
import { wrongUsage } from '../../exit';
import { uploadIncluded } from '../../gateway/upload';
import { findFiles } from '../../input/files';

const uploads = new Map<string, Promise<GivenSource[]>>();

/** Each upload has a new id, so a call that is repeated must get its first ones to be the same request. */
export function uploadOnce(
  client: InquestClient,
  paths: string[],
  idempotency_key: string,
): Promise<GivenSource[]> {
  const key = JSON.stringify([idempotency_key, paths]);
  const earlier = uploads.get(key);
  if (earlier) return earlier;
  const sent = upload(client, paths);
  const forget = () => uploads.delete(key);
  uploads.set(key, sent);
  sent.catch(forget);
  setTimeout(forget, UPLOAD_LIFETIME_MINUTES * 60_000).unref();
  return sent;
}

async function upload(client: InquestClient, paths: string[]) {
  const included = await findFiles(paths);
  // Standard input carries the protocol.
  if (included.some(({ bytes }) => bytes === undefined))
    throw wrongUsage('include takes files and folders, not a pipe.');
  return (await uploadIncluded(client, included)) ?? [];
}
