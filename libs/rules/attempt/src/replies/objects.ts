import { isObject, type JsonObject } from '@inquest/prelude';
import { jsonrepair } from 'jsonrepair';
import { withoutThoughts } from './thoughts';

/** Bounds the work on a reply full of braces. */
const MAX_OPENINGS = 64;
/** Repairing takes quadratic time, so one reply gets only this much of it in all. */
const MAX_REPAIRED_CHARACTERS = 16_384;

/** The outermost JSON objects in a reply, whatever fences, prose or thoughts are around them. */
export function objectsIn(reply: string): JsonObject[] {
  const text = withoutThoughts(reply);
  const opening = /\{\s*(?:["']|\w+\s*:)/g;
  const objects: JsonObject[] = [];
  let repairable = MAX_REPAIRED_CHARACTERS;
  for (
    let tries = 0, match;
    tries < MAX_OPENINGS && (match = opening.exec(text));
    tries++
  ) {
    const end = endOfObject(text, match.index);
    const json = text.slice(match.index, end);
    let value = parse(json, String);
    if (value === undefined && json.length <= repairable) {
      repairable -= json.length;
      value = parse(json, jsonrepair);
    }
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

function parse(json: string, prepare: (json: string) => string): unknown {
  try {
    return JSON.parse(prepare(json));
  } catch {
    return undefined;
  }
}
