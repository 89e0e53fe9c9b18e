import { z } from 'zod';
import { jsonShapeFault } from './json-shape';
import { readQuantity } from './quantity';

// Values as people and agents type them. Each schema also accepts its own output.

const fromText = <Schema extends z.ZodType>(
  read: (text: string) => unknown,
  schema: Schema,
) =>
  z.preprocess(
    (value) => (typeof value === 'string' ? read(value.trim()) : value),
    schema,
  );

/** `Very High` and `very-high` are `very_high`. */
export const looseEnum = <const Name extends string>(names: readonly Name[]) =>
  fromText(
    (text) => text.toLowerCase().replace(/[\s-]+/g, '_'),
    z.enum(names, { error: `must be one of ${names.join(', ')}` }),
  );

export function looseInteger(min: number, max: number) {
  const error = `must be a whole number from ${min} to ${max}`;
  return fromText(
    (text) => readQuantity(text, { min, max }) ?? text,
    z.int({ error }).min(min, { error }).max(max, { error }),
  );
}

export const isBooleanWord = (text: string): boolean =>
  /^(true|false)$/i.test(text);

export const LooseBoolean = fromText(
  (text) => (isBooleanWord(text) ? text.toLowerCase() === 'true' : text),
  z.boolean({ error: 'must be true or false' }),
);

/** A JSON array, or items with commas between. One inside round brackets belongs to its item. */
export function splitList(text: string): string[] {
  const json = z.array(z.string()).safeParse(jsonOrText(text));
  return json.success
    ? json.data
    : text
        .split(/,(?![^()]{0,200}\))/)
        .map((item) => item.trim())
        .filter(Boolean);
}

/** An array, one item, or a text that `split` turns into items. */
export const looseList = <Item extends z.ZodType>(
  item: Item,
  max: number,
  split: (text: string) => unknown = splitList,
) =>
  z.preprocess(
    (value) =>
      [typeof value === 'string' ? split(value) : value]
        .flat()
        .filter((each) => each !== ''),
    z.array(item).max(max, { error: `must have at most ${max} items` }),
  );

/** An alert group of thousands fits. */
const MAX_VALUES = 250_000;

/** Text that is not JSON, or is too intricate to parse, stays text, for the schema to refuse in its own words. */
export function jsonOrText(text: string): unknown {
  if (jsonShapeFault(text, MAX_VALUES)) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
