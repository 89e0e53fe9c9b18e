import {
  jsonOrText,
  MAX_QUERY_ROWS,
  MIB,
  type QueryResult,
} from '@inquest/contracts';
import { isObject } from '@inquest/prelude';
import { linesIn } from '@inquest/rules/evidence';
import { maskSecrets } from '@inquest/secrets';
import { counted, cutToFit, withoutTerminalCodes } from '@inquest/text';

const MAX_REPLY_CHARACTERS = 16 * MIB;
const MAX_VALUE_CHARACTERS = 4000;

/**
 * One line of JSON. The tables take `time` with `message` for a log line, and with `metric` and
 * `value` for a measurement.
 */
export type LiveRecord = Record<string, unknown>;

export interface Reply {
  records: LiveRecord[];
  /** What the source warned of, and what was left out. */
  notes: string[];
}

/** A reply as it is stored and shown: JSON Lines, bounded and masked. */
export interface ReplyText {
  text: string;
  notes: string[];
}

export function replyText({ records, notes }: Reply): ReplyText {
  let text = '';
  let kept = 0;
  for (const record of records) {
    const line = `${JSON.stringify(record, plainValue)}\n`;
    if (text.length + line.length > MAX_REPLY_CHARACTERS) break;
    text += line;
    kept++;
  }
  const cut = `Only the first ${counted(kept, 'record')} fit in one reply.`;
  return {
    text: maskSecrets(text).text,
    notes: [...notes, ...(kept < records.length ? [cut] : [])].map(
      (note) => maskSecrets(note).text,
    ),
  };
}

function plainValue(_name: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const plain = withoutTerminalCodes(value);
  // Masked first: half a secret is no longer recognised.
  return plain.length > MAX_VALUE_CHARACTERS
    ? cutToFit(maskSecrets(plain).text, MAX_VALUE_CHARACTERS)
    : plain;
}

/** The tables would read a label with one of these names as the record's own field. */
const OWN_FIELD = /^(?:time|timestamp|message|metric|metric_name|values?)$/i;

export const labelFields = (labels: Record<string, string>): LiveRecord =>
  Object.fromEntries(
    Object.entries(labels).map(([name, value]) => [
      OWN_FIELD.test(name) ? `label_${name}` : name,
      value,
    ]),
  );

export function rowsOf({ text, notes }: ReplyText): QueryResult {
  const lines = text ? linesIn(text) : [];
  const records = lines.slice(0, MAX_QUERY_ROWS).map((line): LiveRecord => {
    const record = jsonOrText(line);
    return isObject(record) ? record : { message: line };
  });
  const columns = [...new Set(records.flatMap(Object.keys))];
  return {
    columns,
    rows: records.map((record) => columns.map((name) => record[name] ?? null)),
    truncated: lines.length > records.length,
    examples: [],
    notes,
  };
}
