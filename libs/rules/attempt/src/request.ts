import {
  byteLength,
  type Hurry,
  type ModelBinding,
  type ModelRequest,
} from '@inquest/contracts';
import { artifactsOf } from './artifacts';
import { conversation, systemPrompt } from './conversation';
import { hasStoppedLearning } from './learning';
import { spendOf } from './spend';
import { specOf, termsOf, thisRound, type Attempt } from './state';

export const BYTES_PER_TOKEN = 3;
/** What a reply usually takes. Allowances plan with this; reservations take the maximum. */
const USUAL_OUTPUT_TOKENS = 1000;
/** Likewise: the estimate of an input errs high, and providers report about this part of it. */
const USUAL_PART_OF_ESTIMATE = 0.8;
/** An allowance is a guide: a last turn may always be this long, if the ledger admits it. */
const LAST_TURN_INPUT_TOKENS = 4000;
const MIN_OUTPUT_TOKENS = 256;
/** With less of each piece of evidence than this, a request is not worth sending. */
const MIN_EVIDENCE_CHARACTERS = 100;

export interface ComposedRequest {
  request: ModelRequest;
  estimate_tokens: number;
  hurried?: Hurry;
}

/** What a request may cost beyond its input. */
export const fixedTokens = (
  model: ModelBinding,
  output_tokens: number,
): number => output_tokens + model.thinking_tokens + model.overhead_tokens;

/** The next request, cut to fit the model and the budget; undefined if no useful one would. */
export function composeRequest(attempt: Attempt): ComposedRequest | undefined {
  const { model, max_output_tokens } = termsOf(attempt);
  const affordable = attempt.shortfall?.available_tokens ?? Infinity;
  const output = Math.floor(
    Math.min(max_output_tokens, model.context_tokens / 4, affordable / 3),
  );
  if (output < Math.min(MIN_OUTPUT_TOKENS, max_output_tokens)) return undefined;
  const room =
    Math.min(model.context_tokens, affordable) - fixedTokens(model, output);

  const whole = fit(attempt, output, room, false);
  const hurried = whole && whyHurry(attempt, whole.input_tokens);
  const fitted = hurried
    ? (fit(attempt, output, Math.min(room, lastTurnRoom(attempt)), true) ??
      fit(attempt, output, room, true))
    : whole;
  if (!fitted) return undefined;
  const estimate_tokens = model.metered
    ? fitted.input_tokens + fixedTokens(model, output)
    : 0;
  return { request: fitted.request, estimate_tokens, hurried };
}

function allowanceLeft(attempt: Attempt) {
  const { allowance, model } = termsOf(attempt);
  const spend = spendOf(
    thisRound(attempt).filter(({ outcome }) => outcome?.kind !== 'fault'),
  );
  return {
    requests: allowance.requests - spend.requests,
    tokens: model.metered ? allowance.tokens - spend.tokens : Infinity,
  };
}

function lastTurnRoom(attempt: Attempt): number {
  const fixed = termsOf(attempt).model.overhead_tokens;
  return Math.max(
    LAST_TURN_INPUT_TOKENS,
    (allowanceLeft(attempt).tokens - fixed) / USUAL_PART_OF_ESTIMATE,
  );
}

/** A turn with tools is only offered if the turn that answers it can be afforded as well. */
function whyHurry(attempt: Attempt, input_tokens: number): Hurry | undefined {
  if (!attempt.tools) return undefined;
  if (hasStoppedLearning(attempt)) return 'not_learning';
  const left = allowanceLeft(attempt);
  const turn_tokens =
    input_tokens * USUAL_PART_OF_ESTIMATE +
    termsOf(attempt).model.overhead_tokens;
  return attempt.shortfall ||
    left.requests < 2 ||
    left.tokens < 2 * turn_tokens + USUAL_OUTPUT_TOKENS
    ? 'allowance'
    : undefined;
}

/** Cuts the longest pieces first, as little as will do. */
function fit(
  attempt: Attempt,
  output_tokens: number,
  room_tokens: number,
  isLastTurn: boolean,
) {
  const capped = (cap: number) =>
    build(attempt, output_tokens, cap, isLastTurn);
  const whole = capped(Infinity);
  if (whole.input_tokens <= room_tokens) return whole;
  if (specOf(attempt).fitted) return undefined;
  let [fits, overflows] = [
    MIN_EVIDENCE_CHARACTERS,
    room_tokens * BYTES_PER_TOKEN,
  ];
  if (capped(fits).input_tokens > room_tokens) return undefined;
  while (overflows - fits > 1) {
    const cap = Math.floor((fits + overflows) / 2);
    if (capped(cap).input_tokens <= room_tokens) fits = cap;
    else overflows = cap;
  }
  return capped(fits);
}

function build(
  attempt: Attempt,
  max_output_tokens: number,
  cap: number,
  isLastTurn: boolean,
) {
  const { reply_schema } = specOf(attempt);
  const native = termsOf(attempt).model.native_tools
    ? attempt.tools
    : undefined;
  const request: ModelRequest = {
    system: systemPrompt(attempt),
    messages: conversation(attempt, cap, isLastTurn),
    tools: !native ? 'none' : isLastTurn ? 'withdrawn' : 'offered',
    tool_definitions: native ?? [],
    max_output_tokens,
    reply_schema,
    artifacts: artifactsOf(attempt),
  };
  const bytes = byteLength(
    JSON.stringify([request.system, request.messages, native ?? '']),
  );
  return { request, input_tokens: Math.ceil(bytes / BYTES_PER_TOKEN) };
}
