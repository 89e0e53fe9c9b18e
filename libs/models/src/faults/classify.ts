import type { FaultCause } from '@inquest/contracts';

const anyOf = (...signs: string[]) => new RegExp(signs.join('|'), 'i');

/** Not "exceeded your current quota", which Gemini also says of its per-minute limit. */
const QUOTA = anyOf(
  'insufficient_quota',
  'credit.balance',
  'spend.limit',
  'usage.limit',
  'billing_(error|hard_limit)',
  '"quotaId":\\s*"[^"]*PerDay',
  'daily quota',
  '(tokens|requests|models).per.day',
  'TerminalQuotaError',
  'hit your (\\w+ )?limit',
);

const TOO_LONG = anyOf(
  'context_length_exceeded',
  'exceed_context_size_error',
  'maximum context length',
  'exceeds? (the )?(available )?context (window|length|size|limit)',
  '(prompt|input) is too long',
  'input token count.{0,40}exceeds the maximum',
  // OpenAI's 429 for a request that is larger than a whole minute's allowance.
  'request.too.large',
);

const BAD_KEY = anyOf(
  'api.key.(is )?(not.valid|invalid|expired)',
  '(invalid|incorrect).(x-)?api.key',
  'authentication.(error|required|failed)',
  'unauthorized',
  'not logged in',
  'run \\S* ?login',
  'set an auth method',
);

const MODEL_GONE = anyOf(
  'model.?not.?found',
  'model.{0,100}(not found|does not exist|not supported when|decommissioned)',
  'model identifier is invalid',
  'on-demand throughput isn.t supported',
  '(invalid|unknown|not a valid|cannot use this) model',
);

const REFUSED = anyOf('content.(filter|policy)', 'moderation', 'flagged');
const RATE = anyOf(
  'rate.limit',
  'too many (requests|tokens)',
  'resource.exhausted',
);
const NETWORK = anyOf(
  'ECONN',
  'ENOTFOUND',
  'fetch failed',
  'connection error',
  'stream disconnected',
);

/** Names the cause from an error's whole text and, where there is one, its HTTP status. */
export function classify(text: string, status?: number): FaultCause {
  if (status === 401) return 'bad_key';
  if (status === 402 || QUOTA.test(text)) return 'quota_spent';
  if (status === 413 || TOO_LONG.test(text)) return 'too_long';
  if (status === 429) return 'rate_limited';
  if (status === 408) return 'timeout';
  if (status !== undefined && status >= 500) return 'server_error';
  if (REFUSED.test(text)) return 'refused';
  if (status === 404 || MODEL_GONE.test(text)) return 'model_gone';
  if (status === 403 || BAD_KEY.test(text)) return 'bad_key';
  if (status === 409) return 'server_error';
  if (status !== undefined) return 'bad_request';
  if (RATE.test(text)) return 'rate_limited';
  if (NETWORK.test(text)) return 'connection_lost';
  return /invalid.(request|argument)/i.test(text)
    ? 'bad_request'
    : 'server_error';
}
