import { fieldsOf, parseObject } from '../formats/json';
import type { Fields } from '../rows';
import { timeInLine, type WrittenTime } from '../time/written-time';
import { levelNamed, takeLevel } from './levels';
import { pairsIn } from './pairs';

/** What one line of a log says of itself. */
export interface LogLine {
  fields: Fields;
  /** JSON, logfmt and access logs say everything in their fields. */
  form: 'json' | 'fields' | 'prose';
  time?: WrittenTime;
  level?: string;
  message?: string;
}

export function parseLogLine(text: string): LogLine {
  const object = parseObject(text);
  if (object) return { form: 'json', fields: fieldsOf(object) };
  if (LOGFMT.test(text)) return { form: 'fields', fields: pairsIn(text) };
  return accessLine(text) ?? proseLine(text);
}

const LOGFMT = /^[\w.@-]+=(?:"[^"]*"|\S*) +[\w.@-]+=/;

/** The common and combined formats of Apache and nginx, and the seconds that many add to them. */
const ACCESS =
  /^(?:\S+ )?(?<client>\S+) \S+ (?<user>\S+) \[(?<time>[^\]]+)\] "(?:(?<method>[A-Z]+) (?<path>\S+)[^"]*|[^"]*)" (?<status>\d{3}) (?<bytes>\d+|-)(?: "(?<referrer>[^"]*)" "(?<user_agent>[^"]*)")?(?: "[^"]*")?(?: (?:rt=)?(?<request_time>\d+\.\d+))?/;

function accessLine(text: string): LogLine | undefined {
  const found = text.includes('] "') ? ACCESS.exec(text) : null;
  if (!found?.groups) return undefined;
  const fields = pairsIn(text.slice(found[0].length));
  for (const [name, value] of Object.entries(found.groups))
    if (value && value !== '-') fields.set(name, value);
  return { form: 'fields', fields };
}

/** Kubernetes and Android give the level as one letter. */
const LETTER_LEVEL = /^(?:([IWEF])\d{4} |\d\d-\d\d \S+ +\d+ +\d+ ([VDIWEF]) )/;
const LEADING_MARKS = /^[\s\]|:,-]+/;
/** What stands before a time and is no part of the message. */
const TIME_OPENER = /(?:^[IWEF]|\[?(?:\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? )?)$/;

function proseLine(text: string): LogLine {
  const time = timeInLine(text);
  const before = time?.start
    ? text.slice(0, time.start).replace(TIME_OPENER, '')
    : '';
  const after = time ? text.slice(time.start + time.text.length) : text;
  const { level, rest } = takeLevel(before + after.replace(LEADING_MARKS, ''));
  const letter = LETTER_LEVEL.exec(text);
  const message = rest.replace(LEADING_MARKS, '');
  return {
    form: 'prose',
    time,
    level: letter ? levelNamed(letter[1] ?? letter[2]) : level,
    message,
    fields: pairsIn(message),
  };
}
