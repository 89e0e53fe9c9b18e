import { Bus } from '@inquest/bus';
import { Refused, registerWorkspace } from '@inquest/contracts';
import { readIntegrations, type Integrations } from '@inquest/rules/chat';
import { Environment } from '@inquest/service';
import { decodeText } from '@inquest/text';
import { Injectable } from '@nestjs/common';
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { Access } from '../access/access';

export const Settings = z.object({
  INQUEST_INTEGRATIONS: z
    .string()
    .optional()
    .describe('The file of chat channels and alert rules.'),
});

interface Grant {
  workspace: string;
  more_workspaces: string[];
  daily_tokens?: number;
}

/** What the operator's file says, and the rights that it gives to channels and alert rules. */
@Injectable()
export class OperatorIntegrations {
  readonly integrations: Integrations;
  private readonly workspace_ids = new Map<string, string>();

  constructor(
    private readonly bus: Bus,
    private readonly access: Access,
    environment: Environment,
  ) {
    this.integrations = loadIntegrations(environment);
  }

  /** Does the work as a key with this name would, that may write to these workspaces. */
  async actAs<Result>(
    actor: string,
    { workspace, more_workspaces, daily_tokens }: Grant,
    work: (
      workspace_id: string,
      more_workspace_ids: string[],
    ) => Promise<Result>,
  ): Promise<Result> {
    const workspace_id = await this.idOf(workspace);
    const more_workspace_ids = await Promise.all(
      more_workspaces.map((each) => this.idOf(each)),
    );
    return this.access.actAs(
      {
        actor,
        scope: 'write',
        workspace_ids: [workspace_id, ...more_workspace_ids],
        daily_tokens: daily_tokens ?? null,
      },
      { workspace_id, more_workspace_ids },
      () => work(workspace_id, more_workspace_ids),
    );
  }

  /** Registered on first use, so that the gateway starts while other services are away. */
  private async idOf(workspace: string): Promise<string> {
    if (workspace.startsWith('workspace-')) return workspace;
    const known = this.workspace_ids.get(workspace);
    if (known) return known;
    const { id } = await this.bus.call(
      registerWorkspace,
      workspace.startsWith('/') ? { path: workspace } : { git_url: workspace },
    );
    this.workspace_ids.set(workspace, id);
    return id;
  }
}

function loadIntegrations(environment: Environment): Integrations {
  const path = environment.read(Settings).INQUEST_INTEGRATIONS;
  if (!path) return { channels: [], alerts: [] };
  const fault = (problem: string) =>
    new Refused({
      code: 'invalid_input',
      message: `INQUEST_INTEGRATIONS (${path}): ${problem}`,
    });
  let text;
  try {
    text = decodeText(readFileSync(path));
  } catch (error) {
    throw fault(`it cannot be read (${(error as { code: string }).code}).`);
  }
  const read = readIntegrations(text, environment.variables);
  if ('refusal' in read) throw fault(read.refusal.message);
  return read.value;
}
