import { SYSTEM, withIdentity, type Identity } from '@inquest/access';
import {
  isOutage,
  Refused,
  type Call,
  type ServiceName,
  type StreamType,
} from '@inquest/contracts';
import { withTrace, type Log, type TraceContext } from '@inquest/telemetry';
import type { ConsumerMessages, JsMsg } from '@nats-io/jetstream';
import type { Msg, Subscription } from '@nats-io/transport-node';
import {
  CustomTransportStrategy,
  Server,
  type MessageHandler,
} from '@nestjs/microservices';
import { setTimeout as sleep } from 'node:timers/promises';
import { lastValueFrom } from 'rxjs';
import type { Bus } from './bus';
import { consume, MESSAGES_AT_ONCE } from './consumer';
import {
  unwrap,
  wrap,
  type CallReply,
  type CallRequest,
  type Envelope,
} from './envelope';
import type { HandlerTelemetry } from './handler-telemetry';
import { MessagesInHand } from './in-hand';

const RECONSUME_AFTER_MS = 250;
/** A handler may be waiting for a service that has died. Its message stays stored. */
const DRAIN_MESSAGES_MS = 20_000;

/** A large or republished message travels as its id alone. */
type Carried = Envelope | { id: string };

/** Where the messages really are. JetStream only carries them. */
export interface Inbox {
  read(id: string): Promise<Envelope | undefined>;
  putOff(ids: string[]): Promise<void>;
  fail(id: string, error: string): Promise<'will_retry' | 'dead'>;
}

/** Nest's transport: `@EventPattern` over JetStream, and `@MessagePattern` over request and reply. */
export class JetStreamServer extends Server implements CustomTransportStrategy {
  override readonly propagatesEventHandlerErrors = true;
  private readonly subscriptions: Subscription[] = [];
  // Kept apart, so that slow calls never hold up stored messages.
  private readonly answering = new Set<Promise<void>>();
  private readonly receiving = new Set<Promise<void>>();
  private readonly inHand = new MessagesInHand((ids) => this.inbox.putOff(ids));
  private messages?: ConsumerMessages;
  private closed = false;

  constructor(
    private readonly service: ServiceName,
    private readonly bus: Bus,
    private readonly inbox: Inbox,
    private readonly log: Log,
    private readonly telemetry: HandlerTelemetry,
  ) {
    super();
  }

  async listen(ready: (error?: unknown) => void): Promise<void> {
    const handlers = [...this.getHandlers()];
    for (const [subject, handler] of handlers.filter(
      ([, { isEventHandler }]) => !isEventHandler,
    )) {
      const callback = (error: Error | null, request: Msg) =>
        void (
          error ?? this.track(this.answering, this.answer(handler, request))
        );
      this.subscriptions.push(
        this.bus.connection.subscribe(subject, {
          queue: this.service,
          callback,
        }),
      );
    }
    if (handlers.some(([, { isEventHandler }]) => isEventHandler)) {
      await new Promise<void>(
        (consuming) => void this.consumeUntilClosed(consuming),
      );
    }
    ready();
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const subscription of this.subscriptions) subscription.unsubscribe();
    this.messages?.stop();
    const received = Promise.race([
      Promise.all(this.receiving),
      sleep(DRAIN_MESSAGES_MS, undefined, { ref: false }),
    ]);
    await Promise.all([...this.answering, received]);
    this.inHand.close();
  }

  on(): never {
    throw new Error('This transport emits no events.');
  }

  unwrap<Connection>(): Connection {
    return this.bus.connection as Connection;
  }

  private async consumeUntilClosed(consuming: () => void): Promise<void> {
    while (!this.closed) {
      try {
        this.messages = await consume(this.bus, this.service);
        consuming();
        for await (const message of this.messages) {
          if (this.closed) break;
          this.track(this.receiving, this.receive(message));
          while (this.receiving.size >= MESSAGES_AT_ONCE)
            await Promise.race(this.receiving);
        }
      } catch (error) {
        if (!this.closed)
          this.log.warn(
            { err: error },
            'JetStream is not delivering; setting it up again',
          );
      }
      await sleep(RECONSUME_AFTER_MS, undefined, { ref: false });
    }
  }

  private track(working: Set<Promise<void>>, work: Promise<void>): void {
    const tracked = work
      .catch((error: unknown) =>
        this.log.warn({ err: error }, 'A message or call went unanswered'),
      )
      .finally(() => working.delete(tracked));
    working.add(tracked);
  }

  /** Acknowledged whatever happens: a message that was not handled still has its row. */
  private async receive(message: JsMsg): Promise<void> {
    const carried = message.json<Carried>();
    try {
      await this.inHand.handle(carried.id, message, () => this.open(carried));
    } finally {
      await this.bus.endOfTurn();
      message.ack();
    }
  }

  private async open(carried: Carried): Promise<void> {
    try {
      const envelope =
        'command' in carried ? carried : await this.inbox.read(carried.id);
      if (!envelope) return;
      await onBehalfOf(SYSTEM, this.traceOf(envelope), () =>
        this.handle(envelope).catch((error: unknown) =>
          this.fail(envelope.id, error),
        ),
      );
    } catch (error) {
      await this.fail(carried.id, error);
    }
  }

  private traceOf({ kind, stream_id, traceparent }: Envelope): TraceContext {
    const stream = this.getHandlerByPattern(kind)?.extras?.stream as
      StreamType | undefined;
    return { traceparent, scope: stream?.scopeOf(stream_id) };
  }

  private async fail(message_id: string, error: unknown): Promise<void> {
    if (isOutage(error)) return;
    const fate = await this.inbox.fail(message_id, String(error));
    this.log.error({ err: error, message_id, fate }, 'A handler failed');
  }

  private async handle(envelope: Envelope): Promise<void> {
    const handler = this.getHandlerByPattern(envelope.kind);
    if (!handler)
      throw new Error(
        `The ${this.service} service has no handler for ${envelope.kind} messages.`,
      );
    const { stream } = handler.extras as { stream: StreamType };
    const command = stream.command.parse(envelope.command);
    await this.telemetry.message(envelope, command.type, () =>
      this.invoke(handler, { ...envelope, command }),
    );
  }

  private async answer(handler: MessageHandler, request: Msg): Promise<void> {
    const { call } = handler.extras as { call: Call };
    let reply: CallReply;
    try {
      const { identity, trace, input } = await unwrap<CallRequest>(
        request.string(),
        this.bus.payloads,
      );
      reply = await onBehalfOf(identity, trace, () =>
        this.telemetry
          .call(call, () => this.invoke(handler, call.input.parse(input)))
          .then(
            (output) => ({ output }),
            (error: unknown) => this.refuse(call, error),
          ),
      );
    } catch (error) {
      reply = this.refuse(call, error);
    }
    const body = await wrap(reply, this.bus.payloads);
    await this.bus.endOfTurn();
    request.respond(body);
  }

  private refuse(call: Call, error: unknown): CallReply {
    if (error instanceof Refused) return { refusal: error.refusal };
    this.log.error({ err: error, call: call.name }, 'A call failed');
    const message = `The ${this.service} service failed. Its log has the cause.`;
    return { refusal: { code: 'internal_error', message } };
  }

  private async invoke(
    handler: MessageHandler,
    data: unknown,
  ): Promise<unknown> {
    return lastValueFrom(this.transformToObservable<unknown>(handler(data)), {
      defaultValue: undefined,
    });
  }
}

const onBehalfOf = <Result>(
  identity: Identity,
  trace: TraceContext,
  work: () => Result,
): Result => withIdentity(identity, () => withTrace(trace, work));
