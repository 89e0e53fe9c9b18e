import { Refused } from '@inquest/contracts';
import { numberFrom, type Environment } from '@inquest/service';
import type { RequestHandler } from 'express';
import { z } from 'zod';

const Variables = z.object({
  INQUEST_MAX_COMMANDS_AT_ONCE: numberFrom(1, 1e6).int().default(256),
});

/** Bounds the bodies held in memory, and the calls waiting on other services, by refusing the rest unread. */
export function shedLoad(environment: Environment): RequestHandler {
  const most = environment.read(Variables).INQUEST_MAX_COMMANDS_AT_ONCE;
  let unanswered = 0;
  return (request, response, next) => {
    if (request.method === 'GET' || response.closed) return next();
    if (unanswered >= most) {
      const message = `This gateway has ${most} commands unanswered (INQUEST_MAX_COMMANDS_AT_ONCE). Try again.`;
      throw new Refused({
        code: 'rate_limited',
        message,
        retry_after_seconds: 1,
      });
    }
    unanswered++;
    response.once('close', () => unanswered--);
    next();
  };
}
