import { KIB, MAX_JSON_DEPTH, type ModelReply } from '@inquest/contracts';
import { nestsDeeperThan } from '@inquest/prelude';

/** Twice what the largest limits on output and thinking let a model write. */
const MAX_TEXT_CHARACTERS = 512 * KIB;
const MAX_CALLS = 32;
const MAX_NAME_CHARACTERS = 64;
const MAX_INPUT_CHARACTERS = 8192;

/** A reply whose text is past any limit counts as cut off there, and thoughts past it are dropped. */
export function boundedReply({ replay, ...reply }: ModelReply): ModelReply {
  const fits =
    replay !== undefined &&
    JSON.stringify(replay).length <= MAX_TEXT_CHARACTERS;
  return {
    ...reply,
    text: reply.text.slice(0, MAX_TEXT_CHARACTERS),
    cut_off: reply.cut_off || reply.text.length > MAX_TEXT_CHARACTERS,
    ...(fits && { replay }),
  };
}

/**
 * A reply's calls, cut to what can be stored and sent back. Arguments past a limit give way to a
 * remark, so the tool refuses the call and the model writes it again.
 */
export const boundedCalls = <Call extends { name: string; input: unknown }>(
  calls: Call[],
  parse = (input: unknown) => input,
): Call[] =>
  calls.slice(0, MAX_CALLS).map((call) => ({
    ...call,
    name: call.name.slice(0, MAX_NAME_CHARACTERS),
    input: boundedInput(parse(call.input)),
  }));

function boundedInput(input: unknown): unknown {
  if (nestsDeeperThan(input, MAX_JSON_DEPTH))
    return `(left out: nested more than ${MAX_JSON_DEPTH} deep)`;
  return JSON.stringify(input).length > MAX_INPUT_CHARACTERS
    ? `(left out: longer than ${MAX_INPUT_CHARACTERS} characters)`
    : input;
}
