import { SYSTEM, withIdentity } from '@inquest/access';
import { Answers, Receives, type Envelope } from '@inquest/bus';
import {
  commandCall,
  runStream,
  type CommandInput,
  type RunCommand,
} from '@inquest/contracts';
import { EventStore } from '@inquest/event-store';
import { runs } from '@inquest/rules/run';
import { Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { RunFacts } from './run-facts';

@Controller()
export class RunsController {
  constructor(
    private readonly streams: Streams,
    private readonly store: EventStore,
    private readonly facts: RunFacts,
  ) {}

  @Answers(commandCall(runStream))
  async command(input: CommandInput<RunCommand>) {
    // First, so that a crash in between cannot leave a running run with a dead letter.
    if (input.command.type === 'ResumeRun')
      await this.store.messages.revive(input.id);
    return this.streams.answer(runs, input);
  }

  @Receives(runStream)
  async receive(message: Envelope<RunCommand>) {
    const command = await this.facts.complete(
      message.stream_id,
      message.command,
    );
    const { actor } = command.type === 'StartRun' ? command.spec : SYSTEM;
    await withIdentity({ actor }, () =>
      this.streams.receive(runs, { ...message, command }),
    );
  }
}
