import { Refused } from '@inquest/contracts';
import { LOG_LEVELS } from '@inquest/telemetry';
import { existsSync } from 'node:fs';
import { z } from 'zod';

export type Variables = Record<string, string | undefined>;

export const RequiredText = z.string({ error: 'must be set' });

export function numberFrom(min: number, max: number) {
  const error = `must be a number from ${min} to ${max}`;
  return z.coerce.number({ error }).min(min, { error }).max(max, { error });
}

/** A variable that holds several values, with commas or spaces between them. */
export const severalOf = <Item extends z.ZodType<unknown, string>>(
  item: Item,
  fallback = '',
) =>
  z
    .string()
    .default(fallback)
    .transform((text): string[] => text.match(/[^\s,]+/g) ?? [])
    .pipe(z.array(item));

const urlOf = (protocol: RegExp, example: string) =>
  z.url({ protocol, error: `must be a URL such as ${example}` });

const OptionalFile = z
  .string()
  .refine(existsSync, { error: 'must be the path of a file that exists' })
  .optional();

export const CommonSettings = z.object({
  INQUEST_DATABASE_URL: urlOf(
    /^postgres(ql)?$/,
    'postgres://user:password@host/inquest',
  ).describe(
    '`postgres://user:password@host/database`, for a user who may create tables.',
  ),
  INQUEST_NATS_URL: RequiredText.refine(
    (urls) =>
      urls
        .split(',')
        .every(
          (url) =>
            /^(nats|tls):\/\//.test(url.trim()) && URL.canParse(url.trim()),
        ),
    { error: 'must be a URL such as nats://host:4222' },
  ).describe(
    'One or more `nats://` or `tls://` URLs, with any password or token.',
  ),
  INQUEST_NATS_CREDS: OptionalFile.describe(
    'A `.creds` file, or a file with an NKey seed.',
  ),
  INQUEST_NATS_CA: OptionalFile.describe(
    "The PEM file of the server's authority. It turns TLS on.",
  ),
  INQUEST_NATS_CERT: OptionalFile.describe(
    'The PEM file of a client certificate.',
  ),
  INQUEST_NATS_KEY: OptionalFile.describe('The PEM file of its key.'),
  INQUEST_HOST: z
    .string()
    .default('127.0.0.1')
    .describe('The address to listen on.'),
  INQUEST_PORT: numberFrom(0, 65_535)
    .int()
    .default(8080)
    .describe('The port to listen on.'),
  INQUEST_LOG_LEVEL: z
    .enum(LOG_LEVELS, { error: `must be one of ${LOG_LEVELS.join(', ')}` })
    .default('info')
    .describe('`debug`, `info`, `warn`, `error` or `silent`.'),
});

/** The variables that a service was started with. */
export class Environment {
  constructor(readonly variables: Variables) {}

  /** A bad setting stops the service, with the variable named. An empty one counts as unset. */
  read<Settings>(schema: z.ZodType<Settings>): Settings {
    const given = Object.entries(this.variables).filter(([, value]) =>
      value?.trim(),
    );
    const parsed = schema.safeParse(
      Object.fromEntries(given.map(([name, value]) => [name, value?.trim()])),
    );
    if (parsed.success) return parsed.data;
    const message = parsed.error.issues
      .map((issue) => `${String(issue.path[0])} ${issue.message}.`)
      .join(' ');
    throw new Refused({ code: 'invalid_input', message });
  }
}
