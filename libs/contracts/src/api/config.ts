import { z } from 'zod';
import { ProfileId } from './models';
import { ChosenSettings } from './run-bodies';

export const SaveConfigBody = z.strictObject({
  settings: ChosenSettings.meta({ description: 'Replaces what is saved.' }),
  base_revision: z.int().min(0).optional().meta({
    description: 'The revision that you edited. A newer one refuses the save.',
  }),
  profile_id: ProfileId.optional(),
});
export type SaveConfigBody = z.infer<typeof SaveConfigBody>;

export const ConfigView = z
  .object({
    revision: z.int().meta({ description: '0 until the first save.' }),
    settings: ChosenSettings,
  })
  .meta({ id: 'Config' });
export type ConfigView = z.infer<typeof ConfigView>;

export const ConfigDraft = z
  .strictObject({
    settings: ChosenSettings.nullable().meta({
      description: 'Unsaved changes, which no run uses. Null for none.',
    }),
  })
  .meta({ id: 'ConfigDraft' });
export type ConfigDraft = z.infer<typeof ConfigDraft>;
