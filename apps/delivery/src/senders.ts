import { CHAT_PLATFORMS, type Destination } from '@inquest/contracts';
import { ChatThreads, Database } from '@inquest/event-store';
import { present } from '@inquest/prelude';
import { Environment } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { ChatSender } from './chat/chat-sender';
import { POSTERS } from './chat/posters';
import type { Sender } from './sender';
import { WebhookSender } from './webhook/webhook-sender';

@Injectable()
export class Senders {
  private readonly byType = new Map<Destination['type'], Sender>();

  constructor(
    webhook: WebhookSender,
    environment: Environment,
    database: Database,
  ) {
    this.byType.set('webhook', webhook);
    const threads = new ChatThreads(database);
    for (const platform of CHAT_PLATFORMS) {
      const poster = POSTERS[platform](environment);
      this.byType.set(platform, new ChatSender(platform, poster, threads));
    }
  }

  of({ type }: Destination): Sender {
    return present(this.byType.get(type), `a sender for ${type}`);
  }
}
