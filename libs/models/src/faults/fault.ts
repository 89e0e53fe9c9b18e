import type { FaultCause, TokenUsage } from '@inquest/contracts';

export interface FaultFacts {
  cause: FaultCause;
  /** In inquest's own words. The default is the usual advice for the cause. */
  message?: string;
  /** In the provider's words, which may echo a key or the prompt. */
  detail?: string;
  status?: number;
  unserved?: boolean;
  usage?: TokenUsage | null;
  retry_after_ms?: number;
}

/** Carries a failed request up to `Models.send`, which words it. */
export class Fault extends Error {
  constructor(readonly facts: FaultFacts) {
    super(facts.cause);
  }
}

export const unserved = (cause: FaultCause, message: string): Fault =>
  new Fault({ cause, message, unserved: true });

/** What the model had written by then is unknown, and so is the usage. */
export const brokenStream = (): Fault =>
  new Fault({ cause: 'connection_lost', detail: 'the reply broke off' });
