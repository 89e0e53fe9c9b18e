import { accepted, check } from '@inquest/input';
import { PipeTransform, type ArgumentMetadata } from '@nestjs/common';
import { z } from 'zod';

/** Checks each parameter against its zod schema, and names the field at fault. */
export class Validation implements PipeTransform {
  transform(value: unknown, { schema, data }: ArgumentMetadata): unknown {
    if (!(schema instanceof z.ZodType)) return value;
    return accepted(check(schema, value, data));
  }
}
