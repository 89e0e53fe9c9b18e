import { z } from 'zod';
import { variant, type StreamType } from '../stream';

export const WorkspaceCommand = z.discriminatedUnion('type', [
  variant('RegisterWorkspace', { path: z.string() }),
]);
export type WorkspaceCommand = z.infer<typeof WorkspaceCommand>;

export const WorkspaceEvent = z.discriminatedUnion('type', [
  variant('WorkspaceRegistered', { path: z.string() }),
]);
export type WorkspaceEvent = z.infer<typeof WorkspaceEvent>;

export const workspaceStream: StreamType<WorkspaceCommand, WorkspaceEvent> = {
  kind: 'workspace',
  owner: 'session',
  command: WorkspaceCommand,
  event: WorkspaceEvent,
  scopeOf: (id) => id,
};
