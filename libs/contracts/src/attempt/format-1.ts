// Frozen. Format 1 stored a reply's raw text, and these rules, with this version of the
// library, decided what it called. Better rules belong in the attempt's decider, not here.
import { jsonrepair } from 'jsonrepair-3.15';
import { ModelOutcome } from '../models/request';
import type { Upcast } from '../stream';

type Fields = Record<string, unknown>;

const TOOL_NAMES = ['deep_read_file', 'deep_list_files', 'deep_search_files'];
const MAX_OPENINGS = 64;
/** Repairing takes quadratic time. No call is this long. */
const MAX_REPAIRED_CHARACTERS = 4096;

export const withArtifactLists: Upcast = ({ results }) => ({
  results: (results as Fields[]).map(({ text, artifact }) => ({
    text,
    artifacts: artifact ? [artifact] : [],
  })),
});

export const withParsedCalls: Upcast = (fields) => ({
  ...fields,
  calls: callsOf(ModelOutcome.parse(fields.outcome)),
});

function callsOf(outcome: ModelOutcome): Fields[] {
  if (outcome.kind === 'fault' || outcome.cut_off) return [];
  if (outcome.tool_calls.length > 0) return outcome.tool_calls;
  const written = objectsIn(outcome.text).map(asCalls);
  const calls = written.at(-1)?.length ? written.flat() : [];
  return calls.map((call, index) => ({ ...call, id: `text_${index + 1}` }));
}

const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function asCalls(object: Fields): Fields[] {
  if (Array.isArray(object.tool_calls))
    return object.tool_calls.filter(isObject).flatMap(asCalls);
  if (isObject(object.function)) return asCalls(object.function);
  const { tool, name = tool, ...rest } = object;
  if (typeof name !== 'string') return [];
  const input = rest.arguments ?? rest.parameters ?? rest.input ?? rest.args;
  if (input === undefined)
    return TOOL_NAMES.includes(name) ? [{ name, input: rest }] : [];
  return [
    {
      name,
      input: typeof input === 'string' ? (objectsIn(input)[0] ?? {}) : input,
    },
  ];
}

function objectsIn(reply: string): Fields[] {
  const thoughts =
    /^\s*<(think|thinking|reasoning)>[^]*?(<\/\1>|$)/.exec(reply) ??
    /^(?!\s*[{`])[^]*?<\/think>(?=\s*[\n{`])/.exec(reply);
  const text = reply.slice(thoughts?.[0].length ?? 0).trim();
  const opening = /\{\s*(?:["']|\w+\s*:)/g;
  const objects: Fields[] = [];
  for (
    let tries = 0, match;
    tries < MAX_OPENINGS && (match = opening.exec(text));
    tries++
  ) {
    const end = endOfObject(text, match.index);
    const value = parse(text.slice(match.index, end));
    if (!isObject(value)) continue;
    objects.push(value);
    opening.lastIndex = end;
  }
  return objects;
}

function endOfObject(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (inString && character === '\\') at++;
    else if (character === '"') inString = !inString;
    else if (!inString && character === '{') depth++;
    else if (!inString && character === '}' && --depth === 0) return at + 1;
  }
  return text.length;
}

function parse(json: string): unknown {
  const ways =
    json.length > MAX_REPAIRED_CHARACTERS ? [String] : [String, jsonrepair];
  for (const prepare of ways) {
    try {
      return JSON.parse(prepare(json));
    } catch {
      continue;
    }
  }
  return undefined;
}
