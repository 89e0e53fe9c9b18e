import { Refused } from '@inquest/contracts';

/** Refuses an `?at` that the stream has never stood at. */
export function requireVersion(at: number, latest: number): void {
  if (at >= 1 && at <= latest) return;
  const message = `at must be a version from 1 to ${latest}.`;
  throw new Refused({ code: 'invalid_input', field: 'at', message });
}
