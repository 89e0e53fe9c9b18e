import { Answers } from '@inquest/bus';
import {
  commandCall,
  saveConfig,
  workspaceStream,
  type CommandInput,
  type InputOf,
  type WorkspaceCommand,
} from '@inquest/contracts';
import { workspaces } from '@inquest/rules/workspace';
import { Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { Configs } from './configs';

@Controller()
export class ConfigsController {
  constructor(
    private readonly streams: Streams,
    private readonly configs: Configs,
  ) {}

  @Answers(saveConfig)
  async save({ workspace_id, body, idempotency }: InputOf<typeof saveConfig>) {
    await this.configs.save(workspace_id, body, idempotency);
    return {};
  }

  @Answers(commandCall(workspaceStream))
  command(input: CommandInput<WorkspaceCommand>) {
    return this.streams.answer(workspaces, input);
  }
}
