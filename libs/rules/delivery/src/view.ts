import type { DeliveryView, Destination } from '@inquest/contracts';
import { timestamp } from '@inquest/text';
import { REPORT_NOTICE, type Recipient } from './state';

/** All of a destination that may be shown or logged. */
export function targetOf(destination: Destination): string {
  switch (destination.type) {
    case 'webhook':
      return new URL(destination.url).origin;
    default:
      return destination.channel_id;
  }
}

export function deliveryView(recipient: Recipient): DeliveryView {
  const { destination, notice, status, parts_sent, failures, due_at } =
    recipient;
  return {
    type: destination.type,
    target: targetOf(destination),
    notice: notice ? (notice === REPORT_NOTICE ? 'report' : 'pause') : null,
    status: status === 'due' || status === 'posting' ? 'sending' : status,
    parts_sent,
    failures,
    error: recipient.error ?? null,
    next_try_at: due_at === undefined ? null : timestamp(due_at),
  };
}
