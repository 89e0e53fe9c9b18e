import { Refused, type Refusal } from '@inquest/contracts';
import { abridge } from '@inquest/text';
import { z } from 'zod';

export type Checked<Value> = { value: Value } | { refusal: Refusal };

/** The value, for code with effects, where a refusal is thrown. */
export function accepted<Value>(checked: Checked<Value>): Value {
  if ('refusal' in checked) throw new Refused(checked.refusal);
  return checked.value;
}

/** Checks input against its schema, and names the field at fault. `whole` names the input itself. */
export function check<Value>(
  schema: z.ZodType<Value>,
  input: unknown,
  whole = 'body',
): Checked<Value> {
  const parsed = schema.safeParse(input, { error: explain });
  if (parsed.success) return { value: parsed.data };
  const [issue] = parsed.error.issues;
  const unknownKey =
    issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
  const field = abridge(
    z.core.toDotPath([...(issue?.path ?? []), ...unknownKey]) || whole,
    200,
  );
  return invalid(field, `${field} ${issue?.message}.`);
}

export const invalid = (
  field: string,
  message: string,
): { refusal: Refusal } => ({
  refusal: { code: 'invalid_input', field, message },
});

/** For what the schemas leave to zod's own wording. */
function explain(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined
        ? 'is required'
        : `must be of type ${issue.expected}`;
    case 'invalid_value':
      return `must be one of ${issue.values.join(', ')}`;
    case 'unrecognized_keys': {
      const known =
        issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      return `is not a known field${known.length > 0 ? `; those are ${known.join(', ')}` : ''}`;
    }
    default:
      return undefined;
  }
}
