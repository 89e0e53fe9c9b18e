import type { ToolCall } from '@inquest/contracts';
import { isObject } from '@inquest/prelude';
import { randomUUID } from 'node:crypto';
import { parseJson } from '../json';

/** Keeps what the model wrote, since the host validates it, under an id of its own. */
export function readCall(
  call: { id?: string | null; name: string; input: unknown },
  earlier: ToolCall[],
): ToolCall {
  const { id, name, input } = call;
  const usable = id && !earlier.some((other) => other.id === id);
  return {
    id: usable ? id : `call_${randomUUID().replaceAll('-', '')}`,
    name,
    input:
      typeof input === 'string'
        ? (parseJson(input.trim() || '{}') ?? input)
        : (input ?? {}),
  };
}

/** Providers reject a history in which a call's input is not an object. */
export const inputObject = ({ input }: ToolCall): Record<string, unknown> =>
  isObject(input) ? input : { invalid_input: input };
