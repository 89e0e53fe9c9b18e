import { z } from 'zod';
import { SessionReply } from '../api/sessions';
import { variant, type StreamType } from '../stream';
import { ChatMessage } from './message';

export const ExchangeCommand = z.discriminatedUnion('type', [
  variant('ReceiveMessage', { message: ChatMessage }),
  /** A timer, for when the gateway that was relaying the message has failed or gone. */
  variant('Remind', {}),
  variant('RecordReply', { reply: SessionReply }),
]);
export type ExchangeCommand = z.infer<typeof ExchangeCommand>;

export const ExchangeEvent = z.discriminatedUnion('type', [
  variant('MessageReceived', { message: ChatMessage }),
  variant('Reminded', {}),
  variant('Replied', {}),
]);
export type ExchangeEvent = z.infer<typeof ExchangeEvent>;

/**
 * One chat message, from its acknowledgement until its reply has been posted. The reply's delivery
 * has the same id, and both are then deleted: they hold a run's text outside the run's scope.
 */
export const exchangeStream: StreamType<ExchangeCommand, ExchangeEvent> = {
  kind: 'exchange',
  owner: 'gateway',
  command: ExchangeCommand,
  event: ExchangeEvent,
  scopeOf: (id) => id,
};
