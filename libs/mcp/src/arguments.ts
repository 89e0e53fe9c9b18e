import { isObject } from '@inquest/prelude';
import type { z } from 'zod';

export type Arguments = Record<string, unknown>;

const isEmpty = (value: unknown) =>
  value === null ||
  (typeof value === 'string' && value.trim() === '') ||
  ((Array.isArray(value) || isObject(value)) &&
    Object.keys(value).length === 0);

const without = (given: Arguments, names: string[]): Arguments =>
  Object.fromEntries(
    Object.entries(given).filter(([name]) => !names.includes(name)),
  );

/** Clients and models fill in arguments that they mean to leave out. */
export const withoutEmpty = (
  given: Arguments,
  required: string[] = [],
): Arguments =>
  without(
    given,
    Object.keys(given).filter(
      (name) => isEmpty(given[name]) && !required.includes(name),
    ),
  );

/** Some clients add arguments of their own to every call, which the model cannot take away. */
export function withoutUnknown(
  given: Arguments,
  schema: z.ZodType,
): { known: Arguments; ignored: string[] } {
  const issues = schema.safeParse(given).error?.issues ?? [];
  const ignored = issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys' && issue.path.length === 0
      ? issue.keys
      : [],
  );
  return { known: without(given, ignored), ignored };
}
