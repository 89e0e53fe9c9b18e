import { isRefusal, Refused } from '@inquest/contracts';

/** The executor knows what is wrong, but not which field of the request it came from. */
export const blame = (field: string) => (error: unknown) => {
  const isCallers = isRefusal(
    error,
    'unknown_model',
    'model_required',
    'workspace_missing',
    'path_not_allowed',
    'host_not_allowed',
  );
  throw isCallers ? new Refused({ ...error.refusal, field }) : error;
};
