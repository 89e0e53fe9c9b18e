import { readQuantity } from '@inquest/contracts';
import { z } from 'zod';

export const text = z.string().trim().min(1, { error: 'needs a value' });

export const wholeNumber = (max: number) =>
  z
    .string()
    .transform((typed) => readQuantity(typed, { min: 1, max }))
    .pipe(z.number({ error: `must be a whole number from 1 to ${max}` }));

/** One item may be written without the list around it, and a blank is none. */
export const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (value ? [value].flat() : []), z.array(item));

/** It becomes part of a path. */
export const FileName = z.string().regex(/^[a-z\d][\w-]{0,39}$/i, {
  error: 'must be a name of at most 40 letters, digits, - and _',
});

const Variable = text.regex(/^[A-Z_][A-Z\d_]*$/, {
  error: 'must be the name of a variable, and not the secret itself',
});

function isBaseUrl(typed: string): boolean {
  if (!/^https?:\/\//i.test(typed) || !URL.canParse(typed)) return false;
  const { username, password, search, hash } = new URL(typed);
  return !(username || password || search || hash);
}

export const CommonSettings = z.strictObject({
  type: text,
  url: text.refine(isBaseUrl, {
    error:
      'must be an address such as https://prometheus.example.com, with no login or query in it',
  }),
  workspaces: listOf(
    text.regex(/^(\*$|\/|workspace-|\S+:\S)/, {
      error: `must be an absolute path, a git URL, a workspace's id or "*"`,
    }),
  ),
  token_variable: Variable.optional(),
  token_file: text.optional(),
  username: text.optional(),
  password_variable: Variable.optional(),
  headers: z.record(z.string().trim(), text).default({}),
  ca_file: text.optional(),
  max_requests_per_minute: wholeNumber(100_000).default(120),
  timeout_seconds: wholeNumber(60).default(10),
});
export type CommonSettings = z.infer<typeof CommonSettings>;
