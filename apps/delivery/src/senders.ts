import type { Destination } from '@inquest/contracts';
import { Injectable } from '@nestjs/common';
import type { Sender } from './sender';
import { WebhookSender } from './webhook/webhook-sender';

@Injectable()
export class Senders {
  private readonly byType: {
    [To in Destination as To['type']]: Sender<To>;
  };

  constructor(webhook: WebhookSender) {
    this.byType = { webhook };
  }

  of({ type }: Destination): Sender {
    return this.byType[type];
  }
}
