import {
  profileVariables,
  readQuantity,
  Refused,
  type Profile,
} from '@inquest/contracts';
import { readYaml } from '@inquest/input';
import { isObject } from '@inquest/prelude';
import { z } from 'zod';
import { nearest } from '../catalog/nearest';

export const invalidConnections = (message: string, field: string): Refused =>
  new Refused({ code: 'invalid_connections', message, field });

/** A spreadsheet writes 128000 as `128000.0`. */
const count = (min: number) => {
  const error = `must be a whole number, ${min} or more`;
  const range = { min, max: Number.MAX_SAFE_INTEGER };
  return z
    .string({ error })
    .transform((text) => readQuantity(text.replace(/\.0$/, ''), range))
    .pipe(z.int({ error }));
};

const PRICE = 'must be a number such as 0.25, with a point for decimals';
const price = z
  .string({ error: PRICE })
  .regex(/^\$?\d*\.?\d+(e[+-]?\d\d?)?$/i, { error: PRICE })
  .transform((text) => Number(text.replace('$', '')));

const flag = z.stringbool({ error: 'must be true or false' });

/** A setting left blank is not set, and a misspelt one is never ignored. */
const section = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess(
    (value) => (isBlank(value) ? {} : withoutBlanks(value)),
    z.strictObject(shape, {
      error: (issue) =>
        issue.code === 'unrecognized_keys'
          ? unknownSetting(issue.keys[0] ?? '', Object.keys(shape))
          : 'must hold settings, each as `name: value`',
    }),
  );

const isBlank = (value: unknown) =>
  value === null || value === '' || value === 'null' || value === '~';

const withoutBlanks = (value: unknown) =>
  isObject(value)
    ? Object.fromEntries(Object.entries(value).filter(([, v]) => !isBlank(v)))
    : value;

function unknownSetting(name: string, known: string[]): string {
  const meant = /key/i.test(name) ? 'key_variable' : nearest(name, known);
  return meant && known.includes(meant)
    ? `has no setting "${name}"; did you mean ${meant}?`
    : `has no setting "${name}"; it takes ${known.join(', ')}`;
}

const modelSettings = {
  context_tokens: count(1024).optional(),
  native_tools: flag.optional(),
  thinking: z
    .union([flag, z.string().trim().toLowerCase().pipe(z.literal('reserve'))], {
      error: 'must be true, false or reserve',
    })
    .optional(),
  stream: flag.optional(),
  body: z
    .record(z.string(), z.unknown(), {
      error: 'must hold fields, each as `name: value`',
    })
    .optional(),
  prices: section({
    input_per_million: price,
    output_per_million: price,
    cached_per_million: price.optional(),
    cache_write_per_million: price.optional(),
  }).optional(),
};

/** It becomes part of a host's name or of a path. */
export const PLACE = /^[a-z\d][a-z\d:.-]*$/;
const place = z
  .string()
  .trim()
  .regex(PLACE, { error: 'must be an id such as us-east-1 or my-project' });

const headers = z.record(
  z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[\w.-]+$/),
  z
    .string({ error: 'must be text; put it in quotes' })
    .trim()
    .regex(/^[ -~]*$/, { error: 'must be one line of ASCII' }),
  { error: 'must hold headers, each as `Name: value`' },
);

const ConnectionEntry = section({
  protocol: z.string().trim().toLowerCase().optional(),
  url: z.string().trim().optional(),
  key_variable: z
    .string()
    .trim()
    .regex(/^[A-Z_][A-Z\d_]*$/, {
      error:
        'must be the name of a variable, such as GROQ_API_KEY, never the key itself',
    })
    .optional(),
  region: place.optional(),
  project: place.optional(),
  headers: headers.optional(),
  concurrency: count(1).optional(),
  local: flag.optional(),
  ...modelSettings,
  models: z
    .preprocess(
      (value) =>
        Array.isArray(value) && value.every((id) => typeof id === 'string')
          ? Object.fromEntries(value.map((id) => [id, {}]))
          : value,
      z.record(z.string().trim(), section(modelSettings), {
        error: 'must be a list of names, or names with their settings',
      }),
    )
    .optional(),
});
export type ConnectionEntry = z.infer<typeof ConnectionEntry>;
export type ModelSettings = Omit<
  ConnectionEntry,
  | 'protocol'
  | 'url'
  | 'key_variable'
  | 'region'
  | 'project'
  | 'headers'
  | 'models'
>;

const ConnectionsFile = section({
  connections: z
    .record(z.string(), ConnectionEntry, {
      error: 'must hold each connection under its name',
    })
    .default({}),
});

export type SourceFile = NonNullable<Profile['connections']>;

export const fileFault = ({ path }: SourceFile, problem: string): Refused =>
  invalidConnections(
    `INQUEST_CONNECTIONS (${path}): ${problem}`,
    'INQUEST_CONNECTIONS',
  );

/** Messages quote no value from the file, where someone may have pasted a key. */
export function readConnections(
  file: SourceFile,
): Map<string, ConnectionEntry> {
  const parsed = ConnectionsFile.safeParse(parseYaml(file));
  if (!parsed.success) {
    const problems = parsed.error.issues.map(
      ({ path, message }) => `${path.join('.') || 'the file'} ${message}`,
    );
    throw fileFault(file, problems.join('; '));
  }
  const entries = new Map<string, ConnectionEntry>();
  const copied = profileVariables(file.text);
  for (const [typed, entry] of Object.entries(parsed.data.connections)) {
    const name = typed.trim().toLowerCase();
    if (!/^[a-z][\w.-]*$/.test(name) || entries.has(name)) {
      throw fileFault(
        file,
        `connections.${typed} needs a name of its own, made of letters, digits and hyphens`,
      );
    }
    if (entry.key_variable && !copied.includes(entry.key_variable)) {
      throw fileFault(
        file,
        `connections.${typed}.key_variable must be written plainly, as \`key_variable: NAME\``,
      );
    }
    entries.set(name, entry);
  }
  return entries;
}

function parseYaml(file: SourceFile): unknown {
  const [as_text, typed] = (['failsafe', 'core'] as const).map((schema) => {
    const yaml = readYaml(file.text, schema);
    if ('problem' in yaml) throw fileFault(file, yaml.problem);
    return yaml.value;
  });
  return withTypedBodies(as_text, typed);
}

/** Settings are read as text. A `body` is passed on, so its numbers and flags must stay what they are. */
function withTypedBodies(as_text: unknown, typed: unknown): unknown {
  if (!isObject(as_text) || !isObject(typed)) return as_text;
  return Object.fromEntries(
    Object.entries(as_text).map(([key, value]) => {
      // A model named 3.10 is the key 3.1 there.
      const other = typed[key] ?? typed[Number(key)];
      return [
        key,
        key === 'body' && isObject(value)
          ? other
          : withTypedBodies(value, other),
      ];
    }),
  );
}
