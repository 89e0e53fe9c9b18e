import { Answers, Bus, Receives, type Envelope } from '@inquest/bus';
import {
  checkCitations,
  commandCall,
  isRefusal,
  memoryStream,
  type CommandInput,
  type MemoryCommand,
  type Variant,
} from '@inquest/contracts';
import { projectNotes } from '@inquest/event-store';
import { memories, stillMatch } from '@inquest/rules/memory';
import { Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';

const listedMemories = { ...memories, project: projectNotes };

@Controller()
export class MemoriesController {
  constructor(
    private readonly streams: Streams,
    private readonly bus: Bus,
  ) {}

  @Answers(commandCall(memoryStream))
  command(input: CommandInput<MemoryCommand>) {
    return this.streams.answer(listedMemories, input);
  }

  @Receives(memoryStream)
  async receive(message: Envelope<MemoryCommand>) {
    let { command } = message;
    if (command.type === 'ExtractNotes')
      command = { ...command, sources_match: await this.sourcesMatch(command) };
    await this.streams.receive(listedMemories, { ...message, command });
  }

  /** After a crash, the report's own check may be long past. An outage leaves the message for later. */
  private async sourcesMatch({
    workspace,
    claims,
  }: Variant<MemoryCommand, 'ExtractNotes'>): Promise<boolean> {
    const citations = claims.flatMap((claim) => claim.citations);
    try {
      return stillMatch(
        await this.bus.call(checkCitations, { workspace, citations }),
      );
    } catch (error) {
      if (isRefusal(error, 'workspace_missing', 'path_not_allowed'))
        return false;
      throw error;
    }
  }
}
