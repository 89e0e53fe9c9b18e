import {
  workspaceStream,
  type WorkspaceCommand,
  type WorkspaceEvent,
  type WorkspaceRef,
} from '@inquest/contracts';
import { emit, unchanged, type Decider } from '../decider';

export interface Workspace {
  id: string;
  /** Unset until the workspace is registered. */
  registered?: { ref: WorkspaceRef; at: number };
}

export const workspaces: Decider<Workspace, WorkspaceCommand, WorkspaceEvent> =
  {
    stream: workspaceStream,
    initial: (id) => ({ id }),
    decide: (workspace, { path }) =>
      workspace.registered
        ? unchanged
        : emit({ type: 'WorkspaceRegistered', path }),
    evolve: ({ id }, { path, at }) => ({
      id,
      registered: { ref: { id, path }, at },
    }),
    list: ({ id, registered }) => ({
      workspace_id: id,
      title: registered?.ref.path ?? '',
      status: 'registered',
    }),
  };
