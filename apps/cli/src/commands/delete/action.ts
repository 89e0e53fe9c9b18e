import { connect } from '../../gateway/connect';
import { findId } from '../../gateway/ids';
import type { CommonFlags } from '../../input/command';
import { present } from '../../terminal/screen';

export async function deleteCommand(typed: string, flags: CommonFlags) {
  const client = await connect();
  const { kind, id } = await findId(client, typed);
  present(await client[kind].delete(id), () => [`Deleted ${id}.`], flags);
}
