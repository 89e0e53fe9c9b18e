import type { JsMsg } from '@nats-io/jetstream';

/** Well within both JetStream's wait for an acknowledgement and the sweeper's. */
const KEEP_EVERY_MS = 1000;

/**
 * The messages that this replica is handling. While it lives it keeps them from being delivered
 * again, and once it dies they are due within seconds.
 */
export class MessagesInHand {
  private readonly messages = new Map<string, JsMsg>();
  private readonly timer = setInterval(
    () => this.keep(),
    KEEP_EVERY_MS,
  ).unref();
  /** Most are handled between two looks, and cost nothing. */
  private seen = new Set<string>();
  private isKeeping = false;

  constructor(private readonly putOff: (ids: string[]) => Promise<void>) {}

  /** Does nothing for a copy of a message that is in hand. */
  async handle(
    id: string,
    message: JsMsg,
    work: () => Promise<void>,
  ): Promise<void> {
    if (this.messages.has(id)) return;
    this.messages.set(id, message);
    await work().finally(() => this.messages.delete(id));
  }

  close(): void {
    clearInterval(this.timer);
  }

  private keep(): void {
    const slow = [...this.messages].filter(([id]) => this.seen.has(id));
    this.seen = new Set(this.messages.keys());
    if (slow.length === 0) return;
    for (const [, message] of slow) message.working();
    if (this.isKeeping) return;
    this.isKeeping = true;
    // A failure only lets a copy through, which has no second effect.
    void this.putOff(slow.map(([id]) => id))
      .catch(() => undefined)
      .finally(() => (this.isKeeping = false));
  }
}
