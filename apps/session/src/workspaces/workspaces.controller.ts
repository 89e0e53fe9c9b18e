import { Answers, Bus } from '@inquest/bus';
import {
  registerWorkspace,
  resolveWorkspace,
  type InputOf,
} from '@inquest/contracts';
import { workspaceName } from '@inquest/rules/evidence';
import { workspaces } from '@inquest/rules/workspace';
import { Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { newId } from '../ids';

@Controller()
export class WorkspacesController {
  constructor(
    private readonly streams: Streams,
    private readonly bus: Bus,
  ) {}

  @Answers(registerWorkspace)
  async register({
    idempotency,
    ...location
  }: InputOf<typeof registerWorkspace>) {
    const resolved = await this.bus.call(resolveWorkspace, location);
    const id = newId('workspace', workspaceName(resolved));
    await this.streams.execute(
      workspaces,
      id,
      { type: 'RegisterWorkspace', ...resolved },
      idempotency,
    );
    return { id };
  }
}
