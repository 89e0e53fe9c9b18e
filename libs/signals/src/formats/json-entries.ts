import { MIB } from '@inquest/contracts';
import { isObject, type JsonObject } from '@inquest/prelude';
import type { Lines } from '../rows';
import type { Entry } from './entry';
import { jaegerRecords } from './jaeger';
import {
  fieldsOf,
  LINE_KEY,
  objectsIn,
  parseJson,
  parseObject,
  STRING,
} from './json';
import { otlpRecords } from './otlp';

/** A document is parsed whole. JSON Lines have no such limit. */
const MAX_DOCUMENT_CHARACTERS = 48 * MIB;

const OPENS_DOCUMENT = /^\s*(?:[[{]\s*$|\[\s*\{|\{\s*".*[[{,]\s*$)/;

export function isJson(sample: string[]): boolean {
  const [first = ''] = sample;
  const objects = sample.filter((line) => /^\s*\{\s*"/.test(line));
  return OPENS_DOCUMENT.test(first) || objects.length > sample.length / 2;
}

/** The records of JSON Lines, of a list, or of documents that follow each other. */
export function* jsonEntries(lines: Lines): Generator<Entry> {
  let line = 0;
  let document: OpenDocument | undefined;
  let mayOpen = true;
  for (const text of lines()) {
    line++;
    if (!document) {
      if (text.trim() === '') continue;
      const object = parseObject(text);
      if (object) yield* entriesOf(object, line);
      else if (mayOpen && OPENS_DOCUMENT.test(text))
        document = new OpenDocument(line);
      else yield { line, text, is_torn: /^\s*\{|\}\s*$/.test(text) };
      // Among JSON Lines, what looks like the start of a document is a torn line.
      mayOpen &&= !object;
    }
    if (document?.add(text) === 'ended') {
      yield* document.entries();
      document = undefined;
    }
  }
  if (document) yield* document.entries();
}

const TOKEN = new RegExp(String.raw`${STRING}|[[\]{}]`, 'g');
const OBJECT_START = new RegExp(String.raw`${STRING}|\n|\{(?!\s*\})`, 'g');

class OpenDocument {
  private readonly lines: string[] = [];
  private depth = 0;
  private length = 0;

  constructor(private readonly first_line: number) {}

  add(text: string): 'ended' | 'open' {
    this.lines.push(text);
    this.length += text.length;
    for (const [token] of text.matchAll(TOKEN))
      if (token.length === 1) this.depth += '[{'.includes(token) ? 1 : -1;
    return this.depth > 0 && this.length < MAX_DOCUMENT_CHARACTERS
      ? 'open'
      : 'ended';
  }

  *entries(): Generator<Entry> {
    let line = this.first_line;
    const numbered = this.lines.join('\n').replace(OBJECT_START, (token) => {
      if (token === '\n') line++;
      return token === '{' ? `{"${LINE_KEY}":${line},` : token;
    });
    const value = parseJson(numbered);
    if (value !== undefined) {
      yield* entriesOf(value, this.first_line);
      return;
    }
    for (const [index, text] of this.lines.entries()) {
      const [object, at] = [parseObject(text), this.first_line + index];
      if (object) yield* entriesOf(object, at);
      else if (text.trim()) yield { line: at, text, is_torn: true };
    }
  }
}

function* entriesOf(value: unknown, line: number): Generator<Entry> {
  if (Array.isArray(value)) {
    for (const item of value) yield* entriesOf(item, line);
    return;
  }
  const object = isObject(value) ? value : { value };
  const records =
    otlpRecords(object) ?? jaegerRecords(object) ?? listIn(object);
  for (const record of records ?? [object])
    yield { line: Number(record[LINE_KEY] ?? line), fields: fieldsOf(record) };
}

/** An export is often a document with one list in it, such as `{"items": […]}`. */
function listIn(object: JsonObject): JsonObject[] | undefined {
  if (!(LINE_KEY in object) && Object.keys(object).length > 1) return undefined;
  const lists = Object.values(object)
    .map(objectsIn)
    .filter((it) => it.length > 0);
  return lists.length === 1 && Object.keys(object).length <= 4
    ? lists[0]
    : undefined;
}
