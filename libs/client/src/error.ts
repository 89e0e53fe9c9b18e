import type { Problem } from '@inquest/contracts';

/** The gateway's refusal, or a problem of the same shape when the gateway gave none. */
export class InquestError extends Error {
  override readonly name = 'InquestError';

  constructor(
    readonly problem: Problem,
    options?: ErrorOptions,
  ) {
    super(problem.detail, options);
  }

  /** The same request may succeed a moment later. */
  get passing(): boolean {
    const { status, code } = this.problem;
    // Asking a model or a live source again has a cost, so that is the caller's decision.
    return (
      [502, 503, 504].includes(status) &&
      !['model_failed', 'live_source_failed'].includes(code)
    );
  }
}

export function unreachable(url: string, cause: unknown): InquestError {
  return new InquestError(
    {
      title: 'Service Unavailable',
      status: 503,
      code: 'unavailable',
      detail: `Cannot reach the gateway at ${url} (${rootCause(cause)}). Check the address, and that it is running.`,
    },
    { cause },
  );
}

/** Something else answered: a proxy, or another server at that address. */
export function foreignReply(url: string, status: number): InquestError {
  return new InquestError({
    title: 'Unexpected Reply',
    status,
    code: 'unavailable',
    detail: `The reply from ${url} (HTTP ${status}) is not from an inquest gateway. Check the address, and any proxy before it.`,
  });
}

function rootCause(error: unknown): string {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause ? rootCause(error.cause) : error.message;
}

/**
 * Whether to send the request again with a model of the caller's. An idempotency key that was first
 * used with that model does not match the body without it.
 */
export const lacksModel = (error: unknown, body: { model?: string }): boolean =>
  !body.model &&
  error instanceof InquestError &&
  ['model_required', 'idempotency_mismatch'].includes(error.problem.code);

/**
 * Whether a comparison was refused only because its files have no times, as a design note has none.
 * A refusal of several lines names times that could not be read, which the reader must see.
 */
export const lacksTimes = (error: unknown): boolean =>
  error instanceof InquestError &&
  error.problem.code === 'invalid_input' &&
  error.problem.field === 'sources' &&
  !error.message.includes('\n');
