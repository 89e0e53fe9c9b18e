import { z } from 'zod';
import { ModelCatalog } from '../api/models';
import { defineCall } from '../call';
import { ModelBinding } from './binding';
import { THINKING_MODES } from './settings';

export const listModels = defineCall({
  service: 'executor',
  name: 'list-models',
  input: z.object({ profile_id: z.string().optional() }),
  output: ModelCatalog,
});

/** With no name, resolves `INQUEST_MODEL`, or refuses with `model_required`. */
export const resolveModel = defineCall({
  service: 'executor',
  name: 'resolve-model',
  input: z.object({
    name: z.string().optional(),
    /** Left out, it is `low`, and a model that has no such control is not worth a warning. */
    thinking_mode: z.enum(THINKING_MODES).optional(),
    profile_id: z.string().optional(),
  }),
  output: ModelBinding,
});
