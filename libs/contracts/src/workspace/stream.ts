import { z } from 'zod';
import { ChosenSettings } from '../api/run-bodies';
import { variant, type StreamType } from '../stream';
import { WorkspaceLocation } from './evidence';

export const WorkspaceCommand = z.discriminatedUnion('type', [
  variant('RegisterWorkspace', WorkspaceLocation.shape),
  variant('DraftSettings', { settings: ChosenSettings.nullable() }),
  variant('SaveSettings', {
    settings: ChosenSettings,
    base_revision: z.int().optional(),
  }),
]);
export type WorkspaceCommand = z.infer<typeof WorkspaceCommand>;

export const WorkspaceEvent = z.discriminatedUnion('type', [
  variant('WorkspaceRegistered', WorkspaceLocation.shape),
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
