import { z } from 'zod';
import { objectsIn } from './objects';

/** A reply's content, or the exact fault to show the model that wrote it. */
export type Reading<Value> = { value: Value } | { fault: string };

const MAX_FAULTS_SHOWN = 8;

export const faultOf = (faults: readonly string[]): { fault: string } => ({
  fault: faults.slice(0, MAX_FAULTS_SHOWN).join('\n'),
});

/** Reads the reply's last object that has the field `key`, which tells its variants apart. */
export function readReply<Value>(
  reply: { text: string; cut_off: boolean },
  key: string,
  schema: z.ZodType<Value>,
): Reading<Value> {
  if (reply.cut_off)
    return { fault: 'The reply was cut off at the output limit. Write less.' };
  const object = objectsIn(reply.text).findLast(
    (candidate) => key in candidate,
  );
  if (!object)
    return { fault: `The reply holds no JSON object with a "${key}" field.` };
  const variant = object[key];
  const parsed = schema.safeParse({
    ...object,
    [key]:
      typeof variant === 'string'
        ? variant.trim().toLowerCase().replace(/[ -]/g, '_')
        : variant,
  });
  if (parsed.success) return { value: parsed.data };
  return faultOf(
    parsed.error.issues.map(
      (issue) => `${z.core.toDotPath(issue.path)}: ${issue.message}`,
    ),
  );
}

export const Id = z.string().trim().min(1).max(40);

export const Sentence = z.string().trim().min(1);

/** Models leave an empty list out, or write null for it. */
export const listOf = <Item extends z.ZodType>(item: Item, max = 64) =>
  z
    .array(item)
    .max(max)
    .nullish()
    .transform((items) => items ?? []);
