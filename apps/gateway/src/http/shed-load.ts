import { currentIdentity } from '@inquest/access';
import { Refused } from '@inquest/contracts';
import { overloadRefusal } from '@inquest/rules/access';
import { numberFrom, type Environment } from '@inquest/service';
import type { RequestHandler } from 'express';
import { z } from 'zod';
import { isStop } from './stops';

export const Variables = z.object({
  INQUEST_MAX_COMMANDS_AT_ONCE: numberFrom(1, 1e6)
    .int()
    .default(256)
    .describe(
      'Unanswered commands on each gateway. Past it, keys get equal shares.',
    ),
});

/** Stops are counted apart from other commands, and no setting narrows their way. */
const MAX_STOPS_AT_ONCE = 1024;

/** Bounds the bodies held in memory, and the calls waiting on other services, by refusing the rest unread. */
export function shedLoad(environment: Environment): RequestHandler {
  const lane = (most: number) => ({ most, counts: new Map<string, number>() });
  const work = lane(environment.read(Variables).INQUEST_MAX_COMMANDS_AT_ONCE);
  const stops = lane(MAX_STOPS_AT_ONCE);
  return (request, response, next) => {
    if (request.method === 'GET' || response.closed) return next();
    const { actor } = currentIdentity();
    const { counts, most } = isStop(request) ? stops : work;
    const refusal = overloadRefusal(counts, actor, most);
    if (refusal) throw new Refused(refusal);
    const count = (change: number) => {
      const unanswered = (counts.get(actor) ?? 0) + change;
      if (unanswered > 0) counts.set(actor, unanswered);
      else counts.delete(actor);
    };
    count(1);
    response.once('close', () => count(-1));
    next();
  };
}
