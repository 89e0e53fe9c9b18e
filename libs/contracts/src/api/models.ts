import { z } from 'zod';
import { pageOf } from './pages';

export const ProfileId = z
  .string()
  .regex(/^[\w-]{1,80}$/, { error: 'is not a profile id' })
  .meta({
    description: 'Connection settings that the CLI left with the local stack.',
  });

export const ModelsQuery = z.object({ profile_id: ProfileId.optional() });
export type ModelsQuery = z.infer<typeof ModelsQuery>;

export const CatalogModel = z
  .object({
    id: z.string().meta({
      description: 'What to pass as `model`.',
      example: 'ollama:llama3:8b',
    }),
    connection: z.string(),
    context_tokens: z.int(),
  })
  .meta({ id: 'Model' });
export type CatalogModel = z.infer<typeof CatalogModel>;

export const CatalogConnection = z.object({
  name: z.string(),
  ready: z
    .boolean()
    .meta({ description: 'Its key, address or program was found.' }),
  detail: z
    .string()
    .meta({ description: 'What was found, or how to set it up.' }),
  suggested_model: z
    .string()
    .nullable()
    .meta({ description: 'A model id to start with.' }),
});
export type CatalogConnection = z.infer<typeof CatalogConnection>;

export const ModelCatalog = pageOf(CatalogModel).extend({
  connections: z.array(CatalogConnection),
  default_model: z
    .string()
    .nullable()
    .meta({ description: 'From `INQUEST_MODEL`.' }),
});
export type ModelCatalog = z.infer<typeof ModelCatalog>;

export const ModelCheckBody = z.strictObject({
  model: z.string().min(1).meta({ example: 'ollama:llama3:8b' }),
  profile_id: ProfileId.optional(),
});
export type ModelCheckBody = z.infer<typeof ModelCheckBody>;

export const ModelCheck = z
  .object({
    ok: z.boolean(),
    detail: z
      .string()
      .meta({ description: 'What the model did, or what to change.' }),
  })
  .meta({ id: 'ModelCheck' });
export type ModelCheck = z.infer<typeof ModelCheck>;
