import { z } from 'zod';
import { ChosenSettings } from '../api/runs';
import { variant, type StreamType } from '../stream';

export const WorkspaceCommand = z.discriminatedUnion('type', [
  variant('RegisterWorkspace', { path: z.string() }),
  variant('DraftSettings', { settings: ChosenSettings.nullable() }),
  variant('SaveSettings', {
    settings: ChosenSettings,
    base_revision: z.int().optional(),
  }),
]);
export type WorkspaceCommand = z.infer<typeof WorkspaceCommand>;

export const WorkspaceEvent = z.discriminatedUnion('type', [
  variant('WorkspaceRegistered', { path: z.string() }),
  variant('SettingsDrafted', { settings: ChosenSettings.nullable() }),
  variant('SettingsSaved', { settings: ChosenSettings }),
]);
export type WorkspaceEvent = z.infer<typeof WorkspaceEvent>;

export const workspaceStream: StreamType<WorkspaceCommand, WorkspaceEvent> = {
  kind: 'workspace',
  owner: 'session',
  command: WorkspaceCommand,
  event: WorkspaceEvent,
  scopeOf: (id) => id,
};
