import type {
  Dated,
  DeliveryEvent,
  DeliveryStatus,
  Destination,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';

export const REPORT_NOTICE = 'report';

/** One destination, and how far it has got. It is posted one part at a time. */
export interface Recipient {
  index: number;
  destination: Destination;
  /** Names the pause or the report that it is being sent. */
  notice?: string;
  status: 'waiting' | 'due' | 'posting' | 'delivered' | 'skipped' | 'failed';
  turn: number;
  due_at?: number;
  claim?: string;
  parts_sent: number;
  /** Of the current part. */
  failures: number;
  error?: string;
}

export interface Delivery {
  id: string;
  recipients: Recipient[];
  /** Of the run's latest pause. */
  paused_at?: number;
  /** What to send, if it is not a run's news. */
  parts?: string[];
  offered: boolean;
  acknowledged: boolean;
}

export const recipientOf = (delivery: Delivery, index: number): Recipient =>
  present(delivery.recipients[index], `destination ${index}`);

/** Only the latest news is worth sending, so a pause that cannot get through never holds up the report. */
export function latestNotice({
  offered,
  paused_at,
}: Delivery): string | undefined {
  if (offered) return REPORT_NOTICE;
  return paused_at === undefined ? undefined : `pause-${paused_at}`;
}

/** A failure shows even when another reader has acknowledged the report. */
export function deliveryStatus(delivery: Delivery): DeliveryStatus {
  const statuses = delivery.recipients.map(({ notice, status }) =>
    notice === REPORT_NOTICE ? status : 'waiting',
  );
  if (statuses.includes('failed')) return 'failed';
  const hasReachedAll =
    statuses.length > 0 && statuses.every((status) => status === 'delivered');
  return delivery.acknowledged || hasReachedAll ? 'acknowledged' : 'pending';
}

const NO_FAILURES = { failures: 0, error: undefined };

export function evolveDelivery(
  delivery: Delivery,
  event: Dated<DeliveryEvent>,
): Delivery {
  switch (event.type) {
    case 'DestinationsAdded': {
      const recipients = event.destinations.map(
        (destination, index): Recipient => ({
          index,
          destination,
          status: 'waiting',
          turn: 0,
          parts_sent: 0,
          failures: 0,
        }),
      );
      return { ...delivery, recipients };
    }
    case 'PauseOffered':
      return { ...delivery, paused_at: event.paused_at };
    case 'ReportOffered':
      return { ...delivery, offered: true };
    case 'PartsOffered':
      return { ...delivery, offered: true, parts: event.parts };
    case 'ReportAcknowledged':
      return { ...delivery, acknowledged: true };
    default: {
      const recipient = recipientOf(delivery, event.index);
      const recipients = delivery.recipients.with(event.index, {
        ...recipient,
        ...progress(recipient, event),
      });
      return { ...delivery, recipients };
    }
  }
}

function progress(
  recipient: Recipient,
  event: Dated<Extract<DeliveryEvent, { index: number }>>,
): Partial<Recipient> {
  switch (event.type) {
    case 'PostScheduled': {
      const { notice, at, delay_ms = 0 } = event;
      return {
        ...(notice !== recipient.notice && { parts_sent: 0, ...NO_FAILURES }),
        notice,
        status: 'due',
        turn: recipient.turn + 1,
        due_at: at + delay_ms,
      };
    }
    case 'PostStarted':
      return { status: 'posting', claim: event.claim, due_at: undefined };
    case 'PostSucceeded':
      return {
        status: event.is_last ? 'delivered' : 'waiting',
        parts_sent: recipient.parts_sent + 1,
        ...NO_FAILURES,
      };
    // It stays failed unless the same decision schedules another try.
    case 'PostFailed':
      return {
        status: 'failed',
        failures: recipient.failures + 1,
        error: event.error,
      };
    case 'PostSkipped':
      return { status: 'skipped', ...NO_FAILURES };
    case 'DeliveryRetried':
      return { status: 'waiting', ...NO_FAILURES };
  }
}
