import { currentIdentity } from '@inquest/access';
import { Refused, type Call, type ServiceName } from '@inquest/contracts';
import { currentTrace, type Log } from '@inquest/telemetry';
import { jetstream, type JetStreamClient } from '@nats-io/jetstream';
import {
  connect,
  headers,
  TimeoutError,
  type Msg,
  type NatsConnection,
} from '@nats-io/transport-node';
import { setImmediate } from 'node:timers/promises';
import { connectionOptions, type NatsFiles } from './access';
import {
  MAX_INLINE_BYTES,
  unwrap,
  wrap,
  type CallReply,
  type Envelope,
  type PayloadStore,
} from './envelope';
import { callSubject, messageSubject, noticeSubject } from './subjects';

const CALL_TIMEOUT_MS = 15_000;

/** One service's connection to NATS, for sending. `JetStreamServer` receives on it. */
export class Bus {
  readonly jetstream: JetStreamClient;
  private connected = true;
  private turn?: Promise<void>;
  /** Each ends the wait of a call. */
  private readonly callers = new Set<(error: Error) => void>();

  private constructor(
    readonly connection: NatsConnection,
    readonly payloads: PayloadStore,
    private readonly log: Log,
  ) {
    this.jetstream = jetstream(connection);
    void this.followStatus();
  }

  /** It reconnects for as long as it takes. */
  static async open(
    urls: string,
    name: string,
    payloads: PayloadStore,
    log: Log,
    files: NatsFiles = {},
  ): Promise<Bus> {
    const connection = await connect({
      name,
      ...connectionOptions(urls, files),
      // Credentials that have expired may be renewed on disk.
      ignoreAuthErrorAbort: true,
      maxReconnectAttempts: -1,
      reconnectTimeWait: 250,
      pingInterval: 5000,
      noAsyncTraces: true,
    });
    return new Bus(connection, payloads, log);
  }

  get isConnected(): boolean {
    return this.connected && !this.connection.isClosed();
  }

  /** What is sent after this in one turn of the event loop leaves in one write, which is most of its cost. */
  endOfTurn(): Promise<void> {
    return (this.turn ??= setImmediate().then(() => (this.turn = undefined)));
  }

  /** Throws the other service's refusal, or one that says it is away or slow. */
  async call<Input, Output>(
    call: Call<Input, Output>,
    input: Input,
  ): Promise<Output> {
    const request = await wrap(
      { identity: currentIdentity(), trace: currentTrace(), input },
      this.payloads,
    );
    const reply = await unwrap<CallReply>(
      await this.request(call, request),
      this.payloads,
    );
    if ('refusal' in reply) throw new Refused(reply.refusal);
    return call.output.parse(reply.output);
  }

  /** Asks JetStream for no acknowledgement: the row stays until it is handled, and the sweeper finds it. */
  publish(
    receiver: ServiceName,
    message: Envelope | { id: string },
    tries: number,
  ): void {
    const whole = JSON.stringify(message);
    const body =
      Buffer.byteLength(whole) <= MAX_INLINE_BYTES
        ? whole
        : JSON.stringify({ id: message.id });
    const options = { headers: headers() };
    options.headers.set('Nats-Msg-Id', `${message.id}:${tries}`);
    void this.send(messageSubject(receiver), body, options);
  }

  /** A hint to whoever is listening now. It may be lost, so every listener also looks by itself. */
  notify(topic: string, text = ''): void {
    void this.send(noticeSubject(topic), text);
  }

  /** Returns the way to stop listening. */
  listen(topic: string, listener: (text: string) => void): () => void {
    const subscription = this.connection.subscribe(noticeSubject(topic), {
      callback: (error, notice) => void (error ?? listener(notice.string())),
    });
    return () => subscription.unsubscribe();
  }

  /** Waits until the server has what was sent so far, subscriptions included, or has gone away. */
  async flush(): Promise<void> {
    await this.endOfTurn();
    if (this.isConnected) await this.connection.flush().catch(() => undefined);
  }

  async close(): Promise<void> {
    await this.flush();
    await this.connection.close();
  }

  private async send(
    ...message: Parameters<NatsConnection['publish']>
  ): Promise<void> {
    await this.endOfTurn();
    try {
      if (this.isConnected) this.connection.publish(...message);
    } catch (error) {
      this.log.warn({ err: error }, 'NATS did not take a message');
    }
  }

  private async request(call: Call, body: string): Promise<string> {
    await this.endOfTurn();
    const away = () =>
      new Refused({
        code: 'unavailable',
        message: `The ${call.service} service cannot be reached. Try again.`,
      });
    if (!this.isConnected) throw away();
    try {
      const timeout = call.timeout_ms ?? CALL_TIMEOUT_MS;
      const reply = await new Promise<Msg>((resolve, reject) => {
        this.callers.add(reject);
        void this.connection
          .request(callSubject(call), body, { timeout })
          .then(resolve, reject)
          .finally(() => this.callers.delete(reject));
      });
      return reply.string();
    } catch (error) {
      if (!(error instanceof TimeoutError)) throw away();
      const message = `The ${call.service} service did not answer in time. Repeat the request with the same Idempotency-Key.`;
      throw new Refused({ code: 'timeout', message });
    }
  }

  private async followStatus(): Promise<void> {
    for await (const { type } of this.connection.status()) {
      if (type !== 'disconnect' && type !== 'reconnect') continue;
      this.connected = type === 'reconnect';
      // Their requests or replies may be lost, and some would wait for minutes.
      if (!this.connected)
        for (const giveUp of this.callers) giveUp(new TimeoutError());
      this.log.warn(this.connected ? 'NATS is back' : 'NATS has gone away');
    }
  }
}
