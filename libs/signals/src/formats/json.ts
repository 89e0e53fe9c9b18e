import { isObject, type JsonObject } from '@inquest/prelude';
import type { Fields } from '../rows';

export const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const LONG_INTEGER = /[:,[]\s*\d{16}/;
const STRING_OR_LONG_INTEGER = new RegExp(
  String.raw`${STRING}|(?<![\d.-])(\d{16,})(?![\d.eE])`,
  'g',
);

/** Undefined for what is not JSON. Nanoseconds and long ids become text, since a number would round them. */
export function parseJson(text: string): unknown {
  const exact = LONG_INTEGER.test(text)
    ? text.replace(STRING_OR_LONG_INTEGER, (all, long) =>
        long ? `"${all}"` : all,
      )
    : text;
  try {
    return JSON.parse(exact);
  } catch {
    return undefined;
  }
}

export function parseObject(line: string): JsonObject | undefined {
  const value =
    /^\s*\{\s*["}]/.test(line) && parseJson(line.replace(/,\s*$/, ''));
  return isObject(value) ? value : undefined;
}

/** The key under which each object of a document holds the line that it starts on. */
export const LINE_KEY = '@inquest-line';

const MAX_DEPTH = 4;

/** `{"http": {"status": 500}}` has the field `http.status`. Lists stay JSON. */
export function fieldsOf(
  object: JsonObject,
  fields: Fields = new Map(),
  prefix = '',
  depth = 1,
): Fields {
  for (const name in object) {
    const value = object[name];
    if (
      value === null ||
      value === undefined ||
      value === '' ||
      name === LINE_KEY
    )
      continue;
    if (isObject(value) && depth < MAX_DEPTH)
      fieldsOf(value, fields, `${prefix}${name}.`, depth + 1);
    else fields.set(prefix + name, textOf(value));
  }
  return fields;
}

const textOf = (value: unknown): string =>
  typeof value === 'string'
    ? value
    : JSON.stringify(
        value,
        typeof value === 'object' ? withoutLines : undefined,
      );

const withoutLines = (key: string, value: unknown) =>
  key === LINE_KEY ? undefined : value;

export const objectsIn = (list: unknown): JsonObject[] =>
  Array.isArray(list) ? list.filter(isObject) : [];

export const objectAt = (value: unknown): JsonObject =>
  isObject(value) ? value : {};
