import { isObject } from '@inquest/prelude';
import { createParser } from 'eventsource-parser';
import { parseJson } from '../json';

/** A reply's JSON: one value if it came whole, or one for each event. None if it cannot be read. */
export interface Body {
  is_stream: boolean;
  values: unknown[];
  /** Amazon's binary events, which only its SDK reads. */
  frames?: Buffer;
}

export const AMAZON_EVENTS = 'application/vnd.amazon.eventstream';
const DONE = '[DONE]';

/** Goes by the text: servers stream unasked, ignore a request to, and mislabel both. */
export function readBody(bytes: Buffer, text: string, type: unknown): Body {
  if (type === AMAZON_EVENTS) {
    return { is_stream: true, values: [], frames: bytes };
  }
  const trimmed = text.trim();
  if (!/^[{[]/.test(trimmed)) return ofEvents(eventsIn(trimmed));
  const json = trimmed.replace(/data: ?\[DONE\]$/, '');
  const whole = parseJson(json);
  // Gemini's stream as a list, or Ollama's with a value on each line.
  if (Array.isArray(whole)) return ofEvents(whole);
  if (whole === undefined) return ofEvents(linesIn(json));
  return { is_stream: false, values: [whole] };
}

function ofEvents(values: unknown[]): Body {
  if (!values.every(isObject)) return { is_stream: true, values: [] };
  const [choice] = [values[0]?.choices].flat();
  // Some servers wrap a whole chat completion in one event.
  const is_whole = values.length === 1 && isObject(choice) && choice.message;
  return { is_stream: !is_whole, values };
}

function eventsIn(text: string): unknown[] {
  const events: string[] = [];
  createParser({ onEvent: ({ data }) => events.push(data) }).feed(
    `${text}\n\n`,
  );
  return parseAll(events.filter((data) => data.trim() !== DONE));
}

const linesIn = (text: string) => parseAll(text.split('\n'));

/** Stops at the first that is not JSON, since each failure is slow. */
function parseAll(texts: string[]): unknown[] {
  const values: unknown[] = [];
  for (const text of texts.filter((text) => text.trim())) {
    values.push(parseJson(text));
    if (values.at(-1) === undefined) break;
  }
  return values;
}
