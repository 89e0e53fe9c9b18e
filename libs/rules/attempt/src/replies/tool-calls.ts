import type {
  ModelOutcome,
  ToolCall,
  ToolDefinition,
} from '@inquest/contracts';
import { isObject, type JsonObject } from '@inquest/prelude';
import { boundedCalls } from './bounds';
import { objectsIn } from './objects';
import { withoutThoughts } from './thoughts';

type NamelessCall = Omit<ToolCall, 'id'>;

/** The calls that a reply makes, natively or as text. */
export function callsOf(
  outcome: ModelOutcome,
  offered: ToolDefinition[] = [],
): ToolCall[] {
  // A call that was cut off may parse and still not be the call that was meant.
  if (outcome.kind === 'fault' || outcome.cut_off) return [];
  if (outcome.tool_calls.length > 0) return outcome.tool_calls;
  const names = offered.map(({ name }) => name);
  return boundedCalls(toolCallsIn(outcome.text, names)).map((call, index) => ({
    ...call,
    id: `text_${index + 1}`,
  }));
}

/** Tool calls that a model wrote as text: in our protocol, or in the shape it was trained on. */
export function toolCallsIn(text: string, offered: string[]): NamelessCall[] {
  const calls = objectsIn(text).map((object) => asCalls(object, offered));
  // A reply that goes on to an answer only mentioned its calls.
  const last = calls.at(-1)?.at(-1);
  if (!last) return [];
  // An answer about some other program may show one of that program's calls.
  const opensWithCall = /^(?:```\w*|<\w+>|\[|\s)*\{/.test(
    withoutThoughts(text),
  );
  return offered.includes(last.name) || opensWithCall ? calls.flat() : [];
}

/** The shapes are a list of calls, a call with its `function`, and the function itself. */
function asCalls(object: JsonObject, offered: string[]): NamelessCall[] {
  const listed = Array.isArray(object.tool_calls)
    ? object.tool_calls.filter(isObject)
    : [object];
  return listed.flatMap((call) =>
    asCall(isObject(call.function) ? call.function : call, offered),
  );
}

function asCall(object: JsonObject, offered: string[]): NamelessCall[] {
  const { tool, name = tool, ...rest } = object;
  if (typeof name !== 'string') return [];
  const input = rest.arguments ?? rest.parameters ?? rest.input ?? rest.args;
  if (input === undefined)
    return offered.includes(name) ? [{ name, input: rest }] : [];
  return [
    {
      name,
      input: typeof input === 'string' ? (objectsIn(input)[0] ?? {}) : input,
    },
  ];
}
