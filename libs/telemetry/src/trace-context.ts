import { AsyncLocalStorage } from 'node:async_hooks';
import { isTraceparent, newTraceparent } from './traceparent';

/** The trace that the present work is in. It travels with every message and event. */
export interface TraceContext {
  /** W3C Trace Context. */
  traceparent: string;
  /** The run or investigation that the work is for. Only logs use it. */
  scope?: string;
}

const traces = new AsyncLocalStorage<TraceContext>();

/** Joins the caller's trace if it sent a valid one, and starts a new one otherwise. */
export const joinTrace = (traceparent = ''): TraceContext => ({
  traceparent: isTraceparent(traceparent) ? traceparent : newTraceparent(),
});

export const withTrace = <Result>(
  trace: TraceContext,
  work: () => Result,
): Result => traces.run(trace, work);

export const traceIfAny = (): TraceContext | undefined => traces.getStore();

export const currentTrace = (): TraceContext => traceIfAny() ?? joinTrace();
