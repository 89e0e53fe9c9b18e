import { isObject, type JsonObject } from '@inquest/prelude';
import { jsonrepair } from 'jsonrepair';

/** Bounds the work on a reply full of braces. */
const MAX_OPENINGS = 64;

/** Drops leading thoughts. A chat template may supply the opening tag, and a cut the closing one. */
export function withoutThoughts(text: string): string {
  const opened = /^\s*<(think|thinking|reasoning)>[^]*?(<\/\1>|$)/.exec(text);
  const closedOnly =
    opened ?? /^(?!\s*[{`])[^]*?<\/think>(?=\s*[\n{`])/.exec(text);
  return text.slice(closedOnly?.[0].length ?? 0).trim();
}

/** The outermost JSON objects in a reply, whatever fences, prose or thoughts are around them. */
export function objectsIn(reply: string): JsonObject[] {
  const text = withoutThoughts(reply);
  const opening = /\{\s*(?:["']|\w+\s*:)/g;
  const objects: JsonObject[] = [];
  for (
    let tries = 0, match;
    tries < MAX_OPENINGS && (match = opening.exec(text));
    tries++
  ) {
    const end = endOfObject(text, match.index);
    const value = parseLeniently(text.slice(match.index, end));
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

function parseLeniently(json: string): unknown {
  for (const prepare of [String, jsonrepair]) {
    try {
      return JSON.parse(prepare(json));
    } catch {
      continue;
    }
  }
  return undefined;
}
