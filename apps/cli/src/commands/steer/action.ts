import type { RunView } from '@inquest/contracts';
import { connect } from '../../gateway/connect';
import { findRunId } from '../../gateway/ids';
import type { CommonFlags } from '../../input/command';
import { readProblem } from '../../input/problem';
import { runCommand } from '../../terminal/phrases';
import { notify, present, type Canvas } from '../../terminal/screen';

export interface SteerFlags extends CommonFlags {
  file?: string;
  mask?: boolean;
}

export async function steerCommand(
  typed: string,
  words: string[],
  flags: SteerFlags,
) {
  const text = await readProblem(words, flags.file, 'constraint');
  const client = await connect();
  const id = await findRunId(client, typed);
  const run = await client.runs.input(id, {
    text,
    as_constraint: true,
    no_mask: flags.mask === false || undefined,
  });
  for (const warning of run.warnings ?? []) notify(`warning: ${warning}`);
  present(run, steeredView, flags);
}

function steeredView({ id, phase }: RunView, canvas: Canvas): string[] {
  const way = (flag: string) => runCommand(flag, id, canvas);
  if (phase === 'running')
    return [`Added. The run is planning again. Watch it: ${way('--resume')}`];
  return phase === 'paused'
    ? [`Added. The run is still paused. Go on: ${way('--resume')}`]
    : [
        `Added, but the run had no budget left to plan again: ${way('--status')}`,
      ];
}
