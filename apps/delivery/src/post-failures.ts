import type { PostFailure } from '@inquest/contracts';
import { POST_TIMEOUT_MS } from '@inquest/rules/delivery';

/** An error's own message can hold the URL, so only its code is kept. */
export function networkFailure(error: unknown): PostFailure {
  const { name, cause } = error as Error & { cause?: { code?: string } };
  return {
    error:
      name === 'TimeoutError'
        ? `The receiver did not answer within ${POST_TIMEOUT_MS / 1000} s.`
        : `The receiver could not be reached (${cause?.code ?? name}).`,
  };
}

export function statusFailure({ status, headers }: Response): PostFailure {
  const isRedirect = status >= 300 && status < 400;
  return {
    error: `The receiver answered HTTP ${status}.${isRedirect ? ' Redirects are not followed.' : ''}`,
    is_final: status === 410,
    retry_after_ms: retryAfter(headers.get('Retry-After') ?? ''),
  };
}

/** The header is a number of seconds or a date. */
const retryAfter = (header: string): number =>
  /^\d+(\.\d+)?$/.test(header)
    ? Math.ceil(Number(header) * 1000)
    : Date.parse(header) - Date.now() || 0;
