import type { Principal } from '@inquest/contracts';
import { AsyncLocalStorage } from 'node:async_hooks';
import { isTraceparent, newTraceparent } from './traceparent';

/** Who set the present work going, and in which trace. It travels with every message and event. */
export interface Origin {
  actor: string;
  /** Set for as long as a caller waits. What follows from a stored message has none. */
  principal?: Principal;
  /** W3C Trace Context. */
  traceparent: string;
  /** The run or investigation that the work is for. Only logs use it. */
  scope?: string;
}

/** The actor of whatever follows from an earlier event, rather than from a caller. */
export const SYSTEM_ACTOR = 'system';

const origins = new AsyncLocalStorage<Origin>();

/** Joins the caller's trace if it sent a valid one, and starts a new one otherwise. */
export const newOrigin = (actor: string, traceparent = ''): Origin => ({
  actor,
  traceparent: isTraceparent(traceparent) ? traceparent : newTraceparent(),
});

export const withOrigin = <Result>(
  origin: Origin,
  work: () => Result,
): Result => origins.run(origin, work);

export const originIfAny = (): Origin | undefined => origins.getStore();

export const currentOrigin = (): Origin =>
  originIfAny() ?? newOrigin(SYSTEM_ACTOR);
