import { wrongUsage } from '../../exit';
import { connect } from '../../gateway/connect';
import { findId } from '../../gateway/ids';
import type { CommonFlags } from '../../input/command';
import { present } from '../../terminal/screen';

export async function deleteCommand(typed: string, flags: CommonFlags) {
  if (!/[\da-f]{4}/i.test(typed.replace(/^[a-z]+-/i, '')))
    throw wrongUsage(
      'Deleting cannot be undone, so type at least four characters of the id, after its dash.',
    );
  const client = await connect();
  const { kind, id } = await findId(client, typed);
  present(await client[kind].delete(id), () => [`Deleted ${id}.`], flags);
}
