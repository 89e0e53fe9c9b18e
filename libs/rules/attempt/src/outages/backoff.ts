import type {
  FaultCause,
  ModelBinding,
  ModelOutcome,
} from '@inquest/contracts';

/** The faults that go away by themselves. */
export const PASSING: FaultCause[] = [
  'rate_limited',
  'server_error',
  'connection_lost',
];

const FIRST_BACKOFF_MS = 500;
const MAX_BACKOFF_MS = 8000;
/** Others are not held back for longer, whatever one request was told. */
const MAX_SHARED_MS = 60_000;

/** Why a request must not go yet, and until when. */
export interface Delay {
  until: number;
  cause: FaultCause;
  message: string;
}

/** What one executor has learnt of a model that is failing. All its attempts heed it. */
export interface Backoff extends Delay {
  /** In a row. Those of requests that were out together count once. */
  faults: number;
}

/** Providers limit and overload each model by itself. */
export const backoffKey = ({ profile_id = '', name }: ModelBinding): string =>
  `${profile_id}/${name}`;

/** A fraction that is the same for one request wherever it is worked out, and differs between requests. */
export function jitter(request_id: string): number {
  let hash = 0;
  for (const character of request_id)
    hash = Math.imul(hash ^ character.charCodeAt(0), 0x9e3779b1) >>> 0;
  return hash / 2 ** 32;
}

export const backoffMs = (faults: number, request_id: string): number =>
  Math.round(
    Math.min(MAX_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (faults - 1)) *
      (1 - jitter(request_id) / 2),
  );

export function backoffAfter(
  known: Backoff | undefined,
  outcome: ModelOutcome,
  request_id: string,
  now: number,
): Backoff | undefined {
  const current = known && known.until > now ? known : undefined;
  // A reply that was already on its way does not lift a wait.
  if (outcome.kind === 'reply') return current && { ...current, faults: 0 };
  const { cause, message, retry_after_ms = 0 } = outcome;
  if (!PASSING.includes(cause)) return known;
  const asked = now + Math.min(retry_after_ms, MAX_SHARED_MS);
  if (current) return { ...current, until: Math.max(current.until, asked) };
  const faults =
    known && now - known.until < MAX_SHARED_MS ? known.faults + 1 : 1;
  const until = Math.max(asked, now + backoffMs(faults, request_id));
  return { faults, until, cause, message };
}
