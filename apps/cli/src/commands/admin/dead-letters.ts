import { allItems, type InquestClient } from '@inquest/client';
import { Refused, type DeadLetter, type Page } from '@inquest/contracts';
import { counted } from '@inquest/text';
import { wrongUsage } from '../../exit';
import { connect } from '../../gateway/connect';
import type { CommonFlags } from '../../input/command';
import { hang, spaced } from '../../terminal/layout';
import { ago, PROGRAM } from '../../terminal/phrases';
import { notify, present, type Canvas } from '../../terminal/screen';

export interface ReplayFlags extends CommonFlags {
  all?: boolean;
}

export async function listCommand(flags: CommonFlags) {
  const client = await connect();
  const items = await allItems(client.admin.deadLetters);
  items.sort((a, b) => b.dead_at.localeCompare(a.dead_at));
  present({ items, next_cursor: null }, lettersView, flags);
  if (flags.json) return;
  notify(
    items.length === 0
      ? 'No dead letters.'
      : `Once the cause is mended: ${PROGRAM} admin replay --all`,
  );
}

const lettersView = ({ items }: Page<DeadLetter>, canvas: Canvas) =>
  spaced(
    items.map(({ id, type, kind, stream_id, error, dead_at }) => [
      `${canvas.paint.bold(id)}  ${canvas.paint.dim(ago(dead_at, Date.now()))}`,
      ...hang('  ', `${type} to ${kind} ${stream_id}\n${error}`, canvas),
    ]),
  );

export async function replayCommand(
  typed: string | undefined,
  flags: ReplayFlags,
) {
  const start = typed?.trim().toLowerCase();
  if (Boolean(start) === Boolean(flags.all))
    throw wrongUsage('Give either the id of a dead letter or --all.');
  const client = await connect();
  const replay = await client.admin.replay(
    start ? { id: await findLetter(client, start) } : {},
  );
  present(
    replay,
    () => [`Replayed ${counted(replay.replayed, 'dead letter')}.`],
    flags,
  );
  if (replay.replayed > 0 && !flags.json)
    notify(
      `A run that one paused goes on with: ${PROGRAM} plan --resume --run ID`,
    );
}

async function findLetter(client: InquestClient, start: string) {
  const letters = await allItems(client.admin.deadLetters);
  const [match, another] = letters.filter(({ id }) => id.startsWith(start));
  if (another)
    throw wrongUsage(
      `Several dead letters start with "${start}". Type more of one.`,
    );
  if (match) return match.id;
  const message = `No dead letter starts with "${start}". \`${PROGRAM} admin dead-letters\` lists them.`;
  throw new Refused({ code: 'not_found', message });
}
