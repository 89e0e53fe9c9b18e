import { z } from 'zod';
import { ModelCatalog, ModelCheck, ModelCheckBody } from '../api/models';
import { defineCall } from '../call';
import { ModelBinding } from './binding';
import { THINKING_MODES } from './settings';

export const listModels = defineCall({
  service: 'executor',
  name: 'list-models',
  input: z.object({ profile_id: z.string().optional() }),
  output: ModelCatalog,
});

/** Long enough for a local server to load its model. */
export const MODEL_CHECK_MS = 120_000;

export const checkModel = defineCall({
  service: 'executor',
  name: 'check-model',
  input: ModelCheckBody,
  output: ModelCheck,
  timeout_ms: MODEL_CHECK_MS + 15_000,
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
