import { TOOLS, type ToolCall } from '@inquest/contracts';
import { isObject, type JsonObject } from '@inquest/prelude';
import { objectsIn } from './objects';

type NamelessCall = Omit<ToolCall, 'id'>;

/** Tool calls that a model wrote as text: in our protocol, or in the shape it was trained on. */
export function toolCallsIn(text: string): NamelessCall[] {
  const calls = objectsIn(text).map(asCalls);
  // A reply that goes on to an answer only mentioned its calls.
  return calls.at(-1)?.length ? calls.flat() : [];
}

function asCalls(object: JsonObject): NamelessCall[] {
  if (Array.isArray(object.tool_calls))
    return object.tool_calls.filter(isObject).flatMap(asCalls);
  if (isObject(object.function)) return asCalls(object.function);
  const { tool, name = tool, ...rest } = object;
  if (typeof name !== 'string') return [];
  const input = rest.arguments ?? rest.parameters ?? rest.input ?? rest.args;
  if (input === undefined)
    return Object.hasOwn(TOOLS, name) ? [{ name, input: rest }] : [];
  return [
    {
      name,
      input: typeof input === 'string' ? (objectsIn(input)[0] ?? {}) : input,
    },
  ];
}
