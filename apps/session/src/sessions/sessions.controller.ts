import { Answers, Receives, type Envelope } from '@inquest/bus';
import {
  sendMessage,
  threadStream,
  type InputOf,
  type ThreadCommand,
} from '@inquest/contracts';
import { threads } from '@inquest/rules/session';
import { Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { Conversations } from './conversations';

@Controller()
export class SessionsController {
  constructor(
    private readonly streams: Streams,
    private readonly conversations: Conversations,
  ) {}

  @Answers(sendMessage)
  message(incoming: InputOf<typeof sendMessage>) {
    return this.conversations.handle(incoming);
  }

  @Receives(threadStream)
  receive(message: Envelope<ThreadCommand>) {
    return this.streams.receive(threads, message);
  }
}
