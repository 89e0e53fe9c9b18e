import { Answers, Bus } from '@inquest/bus';
import {
  registerWorkspace,
  resolveWorkspace,
  type InputOf,
} from '@inquest/contracts';
import { workspaces } from '@inquest/core';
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
  async register({ path, idempotency }: InputOf<typeof registerWorkspace>) {
    const resolved = await this.bus.call(resolveWorkspace, { path });
    const id = newId('workspace', resolved.path);
    await this.streams.execute(
      workspaces,
      id,
      { type: 'RegisterWorkspace', ...resolved },
      idempotency,
    );
    return { id };
  }
}
