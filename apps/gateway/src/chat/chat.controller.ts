import { Receives, type Envelope } from '@inquest/bus';
import {
  CHAT_PLATFORMS,
  exchangeStream,
  isOutage,
  Refused,
  type ChatPlatform,
  type ExchangeCommand,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { Environment } from '@inquest/service';
import { Controller, Param, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { unauthorized } from '../access/gate';
import { Hook } from '../hooks/hook';
import type { Adapter } from './adapter';
import { Exchanges } from './exchanges';
import { ADAPTERS } from './platforms';

/** A platform waits 3 s, and that includes the network. */
const ANSWER_WITHIN_MS = 2000;

const RECEIVED = 'Received. The reply follows.';
const UNCONFIRMED =
  'inquest cannot confirm that it has saved this. If no reply follows, send it again.';

@ApiTags('Hooks')
@Controller()
export class ChatController {
  private readonly adapters: Map<ChatPlatform, Adapter>;

  constructor(
    private readonly exchanges: Exchanges,
    environment: Environment,
  ) {
    this.adapters = new Map(
      CHAT_PLATFORMS.map((name) => [name, ADAPTERS[name](environment)]),
    );
  }

  /** The answer waits for the database alone, and not long for that. Every reply is posted later. */
  @Hook('chat/:platform', 'Take a command, a message or a button press')
  async receive(
    @Param('platform', { schema: z.enum(CHAT_PLATFORMS) })
    platform: ChatPlatform,
    @Req() request: Request,
  ): Promise<object> {
    const adapter = present(this.adapters.get(platform), 'the adapter');
    if (!adapter.isGenuine(request))
      throw unauthorized(
        `The request does not match ${adapter.variable}, or its signature has expired.`,
      );
    const incoming = adapter.translate(request);
    if ('answer' in incoming) return incoming.answer;
    const { id, message, acknowledge } = incoming;
    const isSaved = await Promise.race([
      this.exchanges.open(id, message).then(
        () => true,
        (error: unknown) => {
          if (!isOutage(error)) throw error;
          return false;
        },
      ),
      sleep(ANSWER_WITHIN_MS, false, { ref: false }),
    ]);
    if (acknowledge) return acknowledge(isSaved ? RECEIVED : UNCONFIRMED);
    if (isSaved) return {};
    throw new Refused({ code: 'unavailable', message: UNCONFIRMED });
  }

  @Receives(exchangeStream)
  remind(message: Envelope<ExchangeCommand>) {
    return this.exchanges.remind(message);
  }
}
