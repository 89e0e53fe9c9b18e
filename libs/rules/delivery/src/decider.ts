import {
  deliveryStream,
  message,
  runIdOf,
  type DeliveryCommand,
  type DeliveryEvent,
  type Message,
  type Variant,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import {
  emit,
  refuse,
  unchanged,
  type Decider,
  type Decision,
} from '@inquest/rules/decider';
import {
  evolveDelivery,
  latestNotice,
  recipientOf,
  type Delivery,
  type Recipient,
} from './state';

/** A sender gives a post up after this long. */
export const POST_TIMEOUT_MS = 15_000;
/** By then a post is over, even if its replica died before it could say so. */
const POST_LOST_AFTER_MS = 2 * POST_TIMEOUT_MS;
const MAX_RETRY_AFTER_MS = 24 * 3_600_000;

// The session's, the planner's and a reader's commands come in any order.
function respond(
  delivery: Delivery,
  command: DeliveryCommand,
): Decision<DeliveryEvent> {
  switch (command.type) {
    case 'AddDestinations':
      return delivery.recipients.length > 0
        ? unchanged
        : emit({ ...command, type: 'DestinationsAdded' });
    case 'DeliverPause':
      return delivery.offered || command.paused_at <= (delivery.paused_at ?? 0)
        ? unchanged
        : emit({ ...command, type: 'PauseOffered' });
    case 'DeliverReport':
      return delivery.offered ? unchanged : emit({ type: 'ReportOffered' });
    case 'DeliverParts':
      return emit(
        { type: 'DestinationsAdded', destinations: [command.destination] },
        { type: 'PartsOffered', parts: command.parts },
      );
    case 'AcknowledgeReport':
      return delivery.acknowledged
        ? unchanged
        : emit({ type: 'ReportAcknowledged' });
    case 'RetryDelivery':
      return retry(delivery);
    default:
      return takeTurn(recipientOf(delivery, command.index), command);
  }
}

function retry({ id, recipients }: Delivery): Decision<DeliveryEvent> {
  const stuck = recipients.filter(
    ({ status, failures }) => failures > 0 && status !== 'posting',
  );
  if (stuck.length === 0) {
    const problem = `No delivery of run ${runIdOf(id)} has failed or is waiting for another try.`;
    return refuse('nothing_to_retry', problem);
  }
  return {
    events: stuck.map(({ index }) => ({ type: 'DeliveryRetried', index })),
  };
}

function takeTurn(
  recipient: Recipient,
  command: Extract<DeliveryCommand, { turn: number }>,
): Decision<DeliveryEvent> {
  const { index, turn, status } = recipient;
  const expected = command.type === 'StartPost' ? 'due' : 'posting';
  if (command.turn !== turn || status !== expected) return unchanged;
  switch (command.type) {
    case 'StartPost':
      return emit({ type: 'PostStarted', index, claim: command.claim });
    case 'RecordSuccess':
      return emit({ type: 'PostSucceeded', index, is_last: command.is_last });
    case 'SkipPost':
      return emit({ type: 'PostSkipped', index });
    case 'RecordFailure':
      return emit(
        { type: 'PostFailed', index, error: command.failure.error },
        ...backOff(recipient, command),
      );
  }
}

function backOff(
  { index, notice, failures, destination }: Recipient,
  { failure, backoff_ms = [] }: Variant<DeliveryCommand, 'RecordFailure'>,
): DeliveryEvent[] {
  const wait_ms = backoff_ms[failures];
  if (failure.is_final || wait_ms === undefined) return [];
  const asked_ms = Math.min(failure.retry_after_ms ?? 0, MAX_RETRY_AFTER_MS);
  // A chat platform's rate limit is routine, and it says exactly how long to wait.
  const isPaced = destination.type !== 'webhook' && asked_ms > 0;
  return [
    {
      type: 'PostScheduled',
      index,
      notice: present(notice, 'the notice'),
      delay_ms: isPaced ? asked_ms : Math.max(wait_ms, asked_ms),
    },
  ];
}

/** A post for each destination that has more to get, and no post in flight. */
function nextPosts(delivery: Delivery): DeliveryEvent[] {
  const notice = latestNotice(delivery);
  if (!notice) return [];
  return delivery.recipients
    .filter(({ status }) => status !== 'posting')
    .filter((each) => each.status === 'waiting' || each.notice !== notice)
    .map(({ index }) => ({ type: 'PostScheduled', index, notice }));
}

function react(delivery: Delivery, event: DeliveryEvent): Message[] {
  if (event.type !== 'PostScheduled' && event.type !== 'PostStarted') return [];
  const { index, turn } = recipientOf(delivery, event.index);
  const later = (command: DeliveryCommand, delay_ms?: number) => [
    message(deliveryStream, delivery.id, command, delay_ms),
  ];
  if (event.type === 'PostScheduled')
    return later({ type: 'StartPost', index, turn }, event.delay_ms);
  const failure = { error: 'The delivery service stopped during the post.' };
  return later(
    { type: 'RecordFailure', index, turn, failure },
    POST_LOST_AFTER_MS,
  );
}

export const deliveries: Decider<Delivery, DeliveryCommand, DeliveryEvent> = {
  stream: deliveryStream,
  opens: 'DeliverReport',
  initial: (id) => ({
    id,
    recipients: [],
    offered: false,
    acknowledged: false,
  }),
  decide(delivery, command, now) {
    const decision = respond(delivery, command);
    if ('refusal' in decision) return decision;
    const after = decision.events.reduce(
      (state, event) => evolveDelivery(state, { ...event, at: now }),
      delivery,
    );
    return emit(...decision.events, ...nextPosts(after));
  },
  evolve: evolveDelivery,
  react,
  isOver: ({ recipients }) =>
    recipients.every(({ status }) => status !== 'due' && status !== 'posting'),
};
