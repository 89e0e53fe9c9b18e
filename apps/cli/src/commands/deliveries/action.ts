import type { DeliveryView, Page } from '@inquest/contracts';
import { counted } from '@inquest/text';
import { connect } from '../../gateway/connect';
import { findRunId } from '../../gateway/ids';
import type { CommonFlags } from '../../input/command';
import { table } from '../../terminal/layout';
import { PROGRAM } from '../../terminal/phrases';
import { notify, present, type Canvas } from '../../terminal/screen';
import { status } from '../../terminal/status';

export interface DeliveriesFlags extends CommonFlags {
  retry?: boolean;
}

export async function deliveriesCommand(typed: string, flags: DeliveriesFlags) {
  const client = await connect();
  const id = await findRunId(client, typed);
  const page = await client.deliveries[flags.retry ? 'retry' : 'list'](id);
  present(page, deliveriesView, flags);
  if (!flags.json && page.items.some((item) => item.status === 'failed'))
    notify(`Send it again: ${PROGRAM} deliveries ${id} --retry`);
}

function deliveriesView({ items }: Page<DeliveryView>, canvas: Canvas) {
  if (items.length === 0) return ['This run has no destinations.'];
  const rows = items.map((item) => [
    item.target,
    status(item.status, canvas.paint),
    progress(item),
  ]);
  return table(rows, canvas);
}

function progress(delivery: DeliveryView): string {
  const { notice, parts_sent, error, failures, next_try_at } = delivery;
  if (!notice) return 'Nothing to send until the run pauses or ends.';
  return [
    `The ${notice}: ${counted(parts_sent, 'part')} sent.`,
    error && `Failed ${counted(failures, 'time')}. ${error}`,
    error && next_try_at && `Next try: ${next_try_at}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
