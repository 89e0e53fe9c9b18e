import { createHash, randomBytes } from 'node:crypto';

const TRACEPARENT = /^00-(?!0{32})[\da-f]{32}-(?!0{16})[\da-f]{16}-[\da-f]{2}$/;

/** The parent in a trace that has no span yet. A span that is given it becomes the root. */
export const NO_SPAN_ID = Buffer.from('no span!').toString('hex');

export const isTraceparent = (text: string): boolean => TRACEPARENT.test(text);

export const newTraceparent = (): string =>
  `00-${randomBytes(16).toString('hex')}-${NO_SPAN_ID}-01`;

export const traceIdOf = (traceparent: string): string =>
  traceparent.slice(3, 35);

export const spanIdOf = (traceparent: string): string =>
  traceparent.slice(36, 52);

export const flagsOf = (traceparent: string): string => traceparent.slice(53);

/** Any process can work this out from the key, before the span is recorded or after. */
export const lastingSpanId = (key: string): string =>
  createHash('sha256').update(key).digest('hex').slice(0, 16);

/** The same trace, with the lasting span of this key as the parent. */
export const underLastingSpan = (traceparent: string, key: string): string =>
  `00-${traceIdOf(traceparent)}-${lastingSpanId(key)}-${flagsOf(traceparent)}`;
