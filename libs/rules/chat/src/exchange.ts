import {
  deliveryStream,
  exchangeStream,
  message,
  type ChatMessage,
  type ExchangeCommand,
  type ExchangeEvent,
  type SessionReply,
} from '@inquest/contracts';
import {
  emit,
  unchanged,
  type Decider,
  type Decision,
} from '@inquest/rules/decider';
import { refusalReply } from '@inquest/rules/session';
import { chatParts } from './format/parts';
import { isForAll, replyNotice } from './notice';

const FIRST_REMINDER_MS = 2000;
const LONGEST_REMINDER_MS = 30_000;
const GIVE_UP_AFTER_MS = 3_600_000;

const NO_ANSWER = refusalReply(
  'Your message got no answer within an hour. `/deep-planning --status` shows whether it had any effect.',
);

export interface Received {
  message: ChatMessage;
  at: number;
}

export interface ChatExchange {
  id: string;
  /** Set from its arrival until it has a reply. */
  open?: Received;
  reminders: number;
  replied: boolean;
}

function decide(
  { id, open, replied }: ChatExchange,
  command: ExchangeCommand,
  now: number,
): Decision<ExchangeEvent> {
  if (command.type === 'ReceiveMessage')
    return open || replied
      ? unchanged
      : emit({ type: 'MessageReceived', message: command.message });
  if (!open) return unchanged;
  if (command.type === 'RecordReply')
    return replyWith(id, open.message, command.reply);
  return now - open.at < GIVE_UP_AFTER_MS
    ? emit({ type: 'Reminded' })
    : replyWith(id, open.message, NO_ANSWER);
}

function replyWith(
  id: string,
  asked: ChatMessage,
  reply: SessionReply,
): Decision<ExchangeEvent> {
  if (reply.kind === 'ignored') return emit({ type: 'Replied' });
  const { place, author, reply_to } = asked;
  const audience = isForAll(reply)
    ? { run_id: reply.run_id }
    : { only_for: author.id };
  return {
    events: [{ type: 'Replied' }],
    messages: [
      message(deliveryStream, id, {
        type: 'DeliverParts',
        destination: { ...place, ...audience, reply_to },
        parts: chatParts(place.type, replyNotice(asked, reply)),
      }),
    ],
  };
}

export const exchanges: Decider<ChatExchange, ExchangeCommand, ExchangeEvent> =
  {
    stream: exchangeStream,
    initial: (id) => ({ id, reminders: 0, replied: false }),
    decide,
    evolve(exchange, event) {
      switch (event.type) {
        case 'MessageReceived':
          return {
            ...exchange,
            open: { message: event.message, at: event.at },
          };
        case 'Reminded':
          return { ...exchange, reminders: exchange.reminders + 1 };
        case 'Replied':
          return { ...exchange, open: undefined, replied: true };
      }
    },
    react({ id, open, reminders }) {
      const delay_ms = Math.min(
        FIRST_REMINDER_MS * 2 ** reminders,
        LONGEST_REMINDER_MS,
      );
      return open
        ? [message(exchangeStream, id, { type: 'Remind' }, delay_ms)]
        : [];
    },
    isOver: ({ replied }) => replied,
  };
