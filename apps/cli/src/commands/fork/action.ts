import type { ForkBody } from '@inquest/contracts';
import { connect } from '../../gateway/connect';
import { findId } from '../../gateway/ids';
import type { CommonFlags } from '../../input/command';
import { PROGRAM } from '../../terminal/phrases';
import { notify, present } from '../../terminal/screen';

export interface ForkFlags extends CommonFlags, ForkBody {}

export async function forkCommand(typed: string, { at_step, json }: ForkFlags) {
  const client = await connect();
  const { id } = await findId(client, typed, ['investigations']);
  const fork = await client.investigations.fork(id, { at_step });
  present(fork, (view) => [view.id], { json });
  notify(
    `Forked at step ${at_step}. Go on with: ${PROGRAM} thinkdeep -c ${fork.id} --step … --findings …`,
  );
}
