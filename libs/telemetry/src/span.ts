import type { Attributes } from '@opentelemetry/api';

export interface SpanStart {
  name: string;
  kind?: 'INTERNAL' | 'SERVER' | 'CLIENT' | 'CONSUMER';
  attributes?: Attributes;
}

export interface SpanEnd {
  name?: string;
  attributes?: Attributes;
  /** A code, never a message: that could quote a prompt or a file. */
  error_type?: string;
  /** Milliseconds since the epoch. Default: now. */
  at?: number;
}

export interface OpenSpan {
  /** For its children. */
  traceparent: string;
  end(end?: SpanEnd): void;
}

/** A span that outlives any one process, and so is recorded from events once it is over. */
export interface LastingSpan extends SpanStart, Pick<SpanEnd, 'error_type'> {
  /** Gives the span its id. See `underLastingSpan`. */
  key: string;
  /** A traceparent. */
  parent: string;
  from: number;
  to: number;
}
