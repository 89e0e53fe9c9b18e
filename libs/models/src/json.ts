import { isObject, type JsonObject } from '@inquest/prelude';

/** Far past any real reply, and far short of what overflows a stack. */
const MAX_DEPTH = 64;

/** Undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Rewrites one field of a reply, or drops it by returning undefined. */
export type Mend = (key: string, value: unknown) => unknown;

/** A copy that can be serialized, and that the SDK's parser takes, however the original nests. */
export function mended(value: unknown, mend?: Mend, depth = 0): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (depth === MAX_DEPTH) return null;
  const copy = (inner: unknown) => mended(inner, mend, depth + 1);
  if (Array.isArray(value)) return value.map(copy);
  return Object.fromEntries(
    Object.entries(value)
      .filter(([key]) => key !== '__proto__' && key !== 'prototype')
      .map(([key, inner]) => [
        key,
        mend ? mend(key, copy(inner)) : copy(inner),
      ]),
  );
}

/** Objects are merged field by field, and a null removes its field, as in a JSON merge patch. */
export function patched(target: unknown, patch: JsonObject): JsonObject {
  const result = isObject(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = isObject(value) ? patched(result[key], value) : value;
  }
  return result;
}
