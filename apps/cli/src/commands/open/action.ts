import { fragmentOf } from '@inquest/contracts';
import launch from 'open';
import { connect, profileId } from '../../gateway/connect';
import { findId } from '../../gateway/ids';
import type { CommonFlags } from '../../input/command';
import { notify, present } from '../../terminal/screen';

export interface OpenFlags extends CommonFlags {
  print?: boolean;
}

export async function openCommand(typed: string | undefined, flags: OpenFlags) {
  const client = await connect();
  const found = typed === undefined ? undefined : await findId(client, typed);
  const fragment = found ? fragmentOf(found.kind, found.id) : '#/';
  const [{ code, expires_at }, profile] = await Promise.all([
    client.access.createCode(),
    profileId(),
  ]);
  // Inside the fragment, which a browser sends to no server and no proxy logs.
  const signIn = new URLSearchParams({ code, ...(profile && { profile }) });
  const url = `${client.url}/${fragment}?${signIn.toString()}`;

  present({ url, expires_at }, ({ url }) => [url], flags);
  if (flags.print || flags.json) return;
  notify(
    'Opening your browser. If none opens, use the link soon: it works once.',
  );
  await launch(url);
}
