import { connect } from '../../gateway/connect';
import type { CommonFlags } from '../../input/command';
import { PROGRAM, shellWord } from '../../terminal/phrases';
import { notify, present } from '../../terminal/screen';
import { listView } from './view';

export interface ListFlags extends CommonFlags {
  limit?: number;
  cursor?: string;
}

export async function listCommand({ json, ...query }: ListFlags) {
  const client = await connect();
  const page = await client.recent.list(query);
  present(page, listView, { json });
  if (json) return;
  if (page.items.length === 0) {
    notify(`Nothing yet. Start a run: ${PROGRAM} plan "YOUR QUESTION"`);
  }
  if (page.next_cursor) {
    notify(`More: ${PROGRAM} list --cursor ${shellWord(page.next_cursor)}`);
  }
}
