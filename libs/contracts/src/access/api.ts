import { z } from 'zod';
import { Timestamp } from '../api/pages';
import { Name } from '../text';
import { ACCESS_SCOPES, MAX_DAILY_TOKENS } from './principal';

const MAX_KEY_WORKSPACES = 200;

const Scope = z
  .enum(ACCESS_SCOPES)
  .meta({ description: 'Each includes those before it.' });

const allowance = `must be a whole number from 0 to ${MAX_DAILY_TOKENS}`;

const KeyId = Name.toLowerCase().regex(/^[a-z\d][\w.-]{0,63}$/, {
  error: 'must be 1 to 64 letters, digits, dots, dashes or underscores',
});

export const CreateKeyBody = z
  .strictObject({
    id: KeyId.meta({
      description: 'A name of yours. Events record it, so it is never reused.',
      example: 'ci',
    }),
    scope: Scope.default('write'),
    workspace_ids: z
      .array(Name)
      .min(1, { error: 'must name a workspace, or be left out for all' })
      .max(MAX_KEY_WORKSPACES, {
        error: `must have at most ${MAX_KEY_WORKSPACES} items`,
      })
      .nullable()
      .default(null),
    daily_tokens: z
      .int({ error: allowance })
      .min(0, { error: allowance })
      .max(MAX_DAILY_TOKENS, { error: allowance })
      .nullable()
      .default(null),
  })
  .refine(({ scope, workspace_ids }) => scope !== 'admin' || !workspace_ids, {
    path: ['workspace_ids'],
    error: 'cannot restrict an admin key, which could make itself another',
  });
export type CreateKeyBody = z.infer<typeof CreateKeyBody>;
export type CreateKeyInput = z.input<typeof CreateKeyBody>;

export const CallerView = z
  .object({
    actor: z.string().meta({ example: 'key:ci' }),
    scope: Scope,
    workspace_ids: z.array(z.string()).nullable(),
    daily_tokens: z.int().nullable(),
    tokens_today: z.int().meta({ description: 'Since midnight, UTC.' }),
  })
  .meta({ id: 'Caller' });
export type CallerView = z.infer<typeof CallerView>;

export const KeyView = z
  .object({
    id: z.string(),
    ...CallerView.shape,
    created_at: Timestamp,
    created_by: z.string(),
    revoked_at: Timestamp.nullable(),
    revoked_by: z.string().nullable(),
  })
  .meta({ id: 'Key' });
export type KeyView = z.infer<typeof KeyView>;

export const CreatedKey = KeyView.extend({
  api_key: z.string().meta({ description: 'Only its hash is kept.' }),
});
export type CreatedKey = z.infer<typeof CreatedKey>;

export const SignInCodeBody = z.strictObject({
  scope: Scope.optional().meta({
    description: "Default, and at most: the caller's.",
  }),
});
export type SignInCodeBody = z.infer<typeof SignInCodeBody>;

export const SignInCode = z.object({ code: z.string(), expires_at: Timestamp });
export type SignInCode = z.infer<typeof SignInCode>;

export const SignInToken = z.object({
  token: z.string().meta({ description: 'Send it in place of an API key.' }),
  expires_at: Timestamp,
});
export type SignInToken = z.infer<typeof SignInToken>;
