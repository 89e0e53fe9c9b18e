import type { ModelRequest, ToolCall } from '@inquest/contracts';
import { isObject } from '@inquest/prelude';
import { boundedCalls } from '@inquest/rules/attempt';
import { randomBytes } from 'node:crypto';
import { parseJson } from '../json';

const MAX_ID_CHARACTERS = 2048;

interface WrittenCall {
  id?: string | null;
  name: string;
  input: unknown;
}

/** Keeps what the model wrote, since the host validates it, under ids that the conversation lacks. */
export function readCalls(
  written: WrittenCall[],
  { messages }: ModelRequest,
): ToolCall[] {
  const taken = new Set(
    messages.flatMap((said) => (said.role === 'tool' ? said.call_id : [])),
  );
  return boundedCalls(written, parsed).map(({ id: given, name, input }) => {
    const usable = given && given.length <= MAX_ID_CHARACTERS;
    const id = usable && !taken.has(given) ? given : newId();
    taken.add(id);
    return { id, name, input };
  });
}

const parsed = (input: unknown) =>
  typeof input === 'string'
    ? (parseJson(input.trim() || '{}') ?? input)
    : (input ?? {});

/** Mistral takes only nine letters and digits, and others take those too. */
const newId = () => randomBytes(5).toString('hex').slice(0, 9);

/** Providers reject a history in which a call's input is not an object. */
export const inputObject = ({ input }: ToolCall): Record<string, unknown> =>
  isObject(input) ? input : { invalid_input: input };
