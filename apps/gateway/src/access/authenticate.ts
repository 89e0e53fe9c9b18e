import { Refused } from '@inquest/contracts';
import { RequiredText, type Environment } from '@inquest/service';
import { currentOrigin, withOrigin } from '@inquest/telemetry';
import type { RequestHandler } from 'express';
import { createHash, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';

const Variables = z.object({
  INQUEST_API_KEY: RequiredText.min(16, {
    error: 'must be at least 16 characters',
  }),
});

const hash = (key: string) => createHash('sha256').update(key).digest();

/** Admits a caller before their body is read, and makes them the actor of all that they cause. */
export function authenticate(environment: Environment): RequestHandler {
  const expected = hash(environment.read(Variables).INQUEST_API_KEY);
  return (request, _response, next) => {
    const key = /^Bearer +(\S+)$/i.exec(
      request.get('Authorization') ?? '',
    )?.[1];
    if (key && timingSafeEqual(hash(key), expected)) {
      return withOrigin({ ...currentOrigin(), actor: 'key:admin' }, next);
    }
    const message = key
      ? 'That API key is not valid.'
      : 'Send an API key as "Authorization: Bearer KEY".';
    next(new Refused({ code: 'unauthorized', message }));
  };
}
