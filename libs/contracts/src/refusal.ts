/** Every reason for saying no, with its HTTP status. The codes are part of the public API. */
export const REFUSAL_STATUS = {
  malformed_request: 400,
  unauthorized: 401,
  forbidden: 403,
  host_not_allowed: 403,
  path_not_allowed: 403,
  not_found: 404,
  name_taken: 409,
  nothing_to_retry: 409,
  budget_spent: 409,
  import_clash: 409,
  report_not_ready: 409,
  run_finished: 409,
  run_not_paused: 409,
  run_unfinished: 409,
  session_busy: 409,
  settings_changed: 409,
  stale_epoch: 409,
  deleted: 410,
  too_large: 413,
  choice_required: 422,
  destination_not_allowed: 422,
  idempotency_mismatch: 422,
  invalid_connections: 422,
  invalid_input: 422,
  model_required: 422,
  not_text: 422,
  secret_file: 422,
  sql_unavailable: 422,
  unknown_model: 422,
  unknown_ref: 422,
  workspace_missing: 422,
  allowance_spent: 429,
  rate_limited: 429,
  too_many_runs: 429,
  internal_error: 500,
  live_source_failed: 502,
  model_failed: 502,
  unavailable: 503,
  timeout: 504,
  disk_full: 507,
} as const;

export type RefusalCode = keyof typeof REFUSAL_STATUS;

export interface Refusal {
  code: RefusalCode;
  /** The cause and the next step. */
  message: string;
  field?: string;
  /** The investigation that keeps the step whose analysis failed. */
  session_id?: string;
  retry_after_seconds?: number;
}

/** Rules return a refusal as a value. This carries one through code that has effects. */
export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }
}

export const isRefusal = (
  error: unknown,
  ...codes: RefusalCode[]
): error is Refused =>
  error instanceof Refused && codes.includes(error.refusal.code);

/** The database, the bus or another service is away. Whatever failed is worth trying again. */
export const isOutage = (error: unknown): error is Refused =>
  isRefusal(error, 'unavailable', 'timeout');

/** For `catch`, where a deleted run or investigation is as good as none. */
export function unlessDeleted(error: unknown): undefined {
  if (!isRefusal(error, 'deleted')) throw error;
  return undefined;
}
