import {
  workspaceStream,
  type ChosenSettings,
  type ConfigView,
  type Dated,
  type WorkspaceCommand,
  type WorkspaceEvent,
  type WorkspaceRef,
} from '@inquest/contracts';
import {
  emit,
  refuse,
  unchanged,
  type Decider,
  type Decision,
} from '@inquest/rules/decider';
import { workspaceName } from '@inquest/rules/evidence';

export interface Workspace {
  id: string;
  /** Unset until the workspace is registered. */
  registered?: { ref: WorkspaceRef; at: number };
  config: ConfigView;
  draft: ChosenSettings | null;
}

function decide(
  { id, registered, config }: Workspace,
  command: WorkspaceCommand,
): Decision<WorkspaceEvent> {
  if (command.type === 'RegisterWorkspace')
    return registered
      ? unchanged
      : emit({
          type: 'WorkspaceRegistered',
          path: command.path,
          git_url: command.git_url,
        });
  if (!registered) return refuse('not_found', `There is no workspace ${id}.`);
  switch (command.type) {
    case 'DraftSettings':
      return emit({ type: 'SettingsDrafted', settings: command.settings });
    case 'SaveSettings': {
      const { settings, base_revision = config.revision } = command;
      if (base_revision === config.revision)
        return emit({ type: 'SettingsSaved', settings });
      const message = `The settings are at revision ${config.revision}, not ${base_revision}. Look at them again, then save.`;
      return refuse('settings_changed', message, 'base_revision');
    }
  }
}

function evolve(workspace: Workspace, event: Dated<WorkspaceEvent>): Workspace {
  switch (event.type) {
    case 'WorkspaceRegistered': {
      const ref = {
        id: workspace.id,
        path: event.path,
        git_url: event.git_url,
      };
      return { ...workspace, registered: { ref, at: event.at } };
    }
    case 'SettingsDrafted':
      return { ...workspace, draft: event.settings };
    case 'SettingsSaved': {
      const revision = workspace.config.revision + 1;
      const config = { revision, settings: event.settings };
      return { ...workspace, config, draft: null };
    }
  }
}

export const workspaces: Decider<Workspace, WorkspaceCommand, WorkspaceEvent> =
  {
    stream: workspaceStream,
    initial: (id) => ({
      id,
      config: { revision: 0, settings: {} },
      draft: null,
    }),
    decide,
    evolve,
    list: ({ id, registered }) => ({
      workspace_id: id,
      title: registered ? workspaceName(registered.ref) : '',
      status: 'registered',
    }),
  };
