import { Refused, type Refusal } from '@inquest/contracts';
import { abridge } from '@inquest/core';
import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import { z } from 'zod';

/** Checks each parameter against its zod schema, and names the field at fault. */
export class Validation implements PipeTransform {
  transform(value: unknown, { schema, data }: ArgumentMetadata): unknown {
    if (!(schema instanceof z.ZodType)) return value;
    const parsed = schema.safeParse(value, { error: explain });
    if (parsed.success) return parsed.data;
    throw new Refused(refusalOf(parsed.error.issues, data));
  }
}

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

function refusalOf([issue]: z.core.$ZodIssue[], parameter = 'body'): Refusal {
  const unknownKey =
    issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
  const field = abridge(
    z.core.toDotPath([...(issue?.path ?? []), ...unknownKey]) || parameter,
    200,
  );
  return {
    code: 'invalid_input',
    field,
    message: `${field} ${issue?.message}.`,
  };
}
