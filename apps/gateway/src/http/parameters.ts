import { currentIdentity } from '@inquest/access';
import { Name, type Idempotency } from '@inquest/contracts';
import {
  createParamDecorator,
  Param,
  type ExecutionContext,
} from '@nestjs/common';
import type { Request } from 'express';
import { createHash } from 'node:crypto';

export const digest = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex');

/** The `:id` of the route. */
export const Id = (): ParameterDecorator => Param('id', { schema: Name });

/** The request's `Idempotency-Key`. Each caller has keys of their own. */
export const IdempotencyKey = createParamDecorator(
  (_: unknown, context: ExecutionContext): Idempotency | undefined => {
    const request = context.switchToHttp().getRequest<Request>();
    const key = request.get('Idempotency-Key');
    return key
      ? {
          key: digest(currentIdentity().actor, key),
          // A corrected model key makes another profile, but not another request.
          fingerprint: digest(request.path, {
            ...request.body,
            profile_id: undefined,
          }),
        }
      : undefined;
  },
);
