import { AsyncLocalStorage } from 'node:async_hooks';
import { randomBytes } from 'node:crypto';

/** Who set the present work going, and in which trace. It travels with every message and event. */
export interface Origin {
  actor: string;
  /** W3C Trace Context. */
  traceparent: string;
}

/** The actor of whatever follows from an earlier event, rather than from a caller. */
export const SYSTEM_ACTOR = 'system';

const TRACEPARENT = /^00-(?!0{32})[\da-f]{32}-(?!0{16})[\da-f]{16}-[\da-f]{2}$/;

const origins = new AsyncLocalStorage<Origin>();

/** Joins the caller's trace if it sent a valid one, and starts a new one otherwise. */
export function newOrigin(actor: string, traceparent = ''): Origin {
  if (TRACEPARENT.test(traceparent)) return { actor, traceparent };
  return {
    actor,
    traceparent: `00-${randomBytes(16).toString('hex')}-${randomBytes(8).toString('hex')}-01`,
  };
}

export const withOrigin = <Result>(
  origin: Origin,
  work: () => Result,
): Result => origins.run(origin, work);

export const currentOrigin = (): Origin =>
  origins.getStore() ?? newOrigin(SYSTEM_ACTOR);

export const traceIdOf = (traceparent: string): string =>
  traceparent.slice(3, 35);

export function currentTraceId(): string | undefined {
  const origin = origins.getStore();
  return origin && traceIdOf(origin.traceparent);
}
