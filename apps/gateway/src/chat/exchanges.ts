import { SYSTEM } from '@inquest/access';
import type { Envelope } from '@inquest/bus';
import {
  exchangeStream,
  isOutage,
  unlessDeleted,
  type ChatMessage,
  type ExchangeCommand,
} from '@inquest/contracts';
import { Database, StoredScope } from '@inquest/event-store';
import { channelName, exchanges } from '@inquest/rules/chat';
import { admitIncoming } from '@inquest/rules/session';
import { Folds, ServiceContext, Streams } from '@inquest/service';
import { Injectable, OnApplicationBootstrap } from '@nestjs/common';
import { digest } from '../http/parameters';
import { Relay } from './relay';

const FORGET_EVERY_MS = 5000;

/** With no message or timer left, an exchange has been replied to, and the reply posted or given up. */
const FINISHED = `
  SELECT scope FROM events WHERE kind = $1 AND version = 1
  AND NOT EXISTS (SELECT FROM messages WHERE messages.scope = events.scope)`;

/** Keeps a chat message from its acknowledgement until it has a reply, whatever fails between. */
@Injectable()
export class Exchanges implements OnApplicationBootstrap {
  /** Only spares this replica a second try while its first lasts. Relaying is idempotent. */
  private readonly relaying = new Set<string>();

  constructor(
    private readonly context: ServiceContext,
    private readonly database: Database,
    private readonly streams: Streams,
    private readonly folds: Folds,
    private readonly relay: Relay,
  ) {}

  onApplicationBootstrap(): void {
    void this.context.repeat('Forgetting exchanges', FORGET_EVERY_MS, () =>
      this.forgetFinished(),
    );
  }

  /** A platform's retry finds the same exchange, or the record of its deletion. */
  async open(platforms_id: string, message: ChatMessage): Promise<void> {
    const id = `exchange-${digest(channelName(message.place), platforms_id)}`;
    const { input, warnings } = await admitIncoming(message);
    await this.streams
      .execute(exchanges, id, {
        type: 'ReceiveMessage',
        message: { ...input, warnings },
      })
      .catch(unlessDeleted);
    void this.seekReply(id);
  }

  async remind(message: Envelope<ExchangeCommand>): Promise<void> {
    await this.streams.receive(exchanges, message);
    void this.seekReply(message.stream_id);
  }

  /** Whatever fails here, the exchange's timer brings another try. */
  private async seekReply(id: string): Promise<void> {
    if (this.relaying.has(id)) return;
    this.relaying.add(id);
    try {
      const exchange = await this.folds
        .load(exchanges, id)
        .catch(unlessDeleted);
      const received = exchange?.state.open;
      if (!received) return;
      const idempotency = { key: id, fingerprint: id };
      const reply = await this.relay.replyTo(received, idempotency);
      await this.streams
        .execute(exchanges, id, { type: 'RecordReply', reply })
        .catch(unlessDeleted);
    } catch (error) {
      if (!isOutage(error))
        this.context.log.error({ err: error }, 'A chat message got no reply');
    } finally {
      this.relaying.delete(id);
    }
  }

  private async forgetFinished(): Promise<void> {
    const finished = await this.database.query<{ scope: string }>(FINISHED, [
      exchangeStream.kind,
    ]);
    for (const { scope: name } of finished) {
      await this.database.transaction(async (sql) => {
        const scope = new StoredScope(sql, name);
        await scope.lock();
        // Another replica may have come first.
        if ((await scope.streams()).length > 0)
          await scope.delete(SYSTEM.actor);
      });
    }
  }
}
