const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH = `(?<month>${MONTHS.join('|')})[a-z]*`;
const ZONE = String.raw`(?: ?(?<zone>z\b|(?:utc|gmt)?[+-]\d\d(?::?\d\d)?(?![\d.])|(?:utc|gmt|[ecmp][sd]t|[cew]es?t|[bij]st)\b))?`;
const CLOCK = String.raw`(?<hour>\d\d?)[:.](?<minute>\d\d)(?:[:.](?<second>\d\d)(?:[.,:](?<fraction>\d{1,9})(?!\d))?)?(?:\s?(?<half>[ap])m\b)?`;
const AT = String.raw`(?:(?:[t_:-]|,? +(?:[@-] |at )?)${CLOCK}${ZONE})?`;

const PATTERNS = [
  // 2026-01-05T14:00:00.123Z
  String.raw`(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)${AT}`,
  // 05/Jan/2026:14:00:00 +0100
  String.raw`(?<day>\d\d?)[-/ ]${MONTH}[-/ ](?<year>\d{4}|\d\d(?![\d:]))${AT}`,
  // Jan 5, 2026 2:00:00 PM
  String.raw`${MONTH} +(?<day>\d\d?),? (?<year>\d{4})${AT}`,
  // Jan  5 14:00:00, with the year after it or not at all
  String.raw`${MONTH} +(?<day>\d\d?) ${CLOCK}${ZONE}(?: (?<year>(?:19|20)\d\d)\b)?`,
  // 05/01/2026 14:00, in an order that only the whole file can tell
  String.raw`(?<first>\d\d?)(?<mark>[-/.])(?<middle>\d\d?)\k<mark>(?<last>\d{4}|\d\d)(?![\d.])${AT}`,
  // 20260105T140000Z
  String.raw`(?<year>20\d\d)(?<month>\d\d)(?<day>\d\d)[t -](?<hour>\d\d?):?(?<minute>\d\d?):?(?<second>\d\d?)(?:[.,:](?<fraction>\d+))?${ZONE}`,
  // E0105 14:00:00.123456 from Kubernetes, and 01-05 14:00:00.123 from Android
  String.raw`(?<=^[iwef]?)(?<month>\d\d)-?(?<day>\d\d) ${CLOCK}`,
  // 260105 140000 from Hadoop and MySQL
  String.raw`^(?<year>\d\d)(?<month>0[1-9]|1[0-2])(?<day>[0-3]\d) (?<hour>[0-2]\d):?(?<minute>[0-5]\d):?(?<second>[0-5]\d)(?=\s)`,
  // [01.05 14:00:00], with no year and in either order
  String.raw`(?<=^\[)(?<first>\d\d)(?<mark>[./-])(?<middle>\d\d) ${CLOCK}(?=\])`,
  // A cluster's event log has seconds since 1970 before the date, or between a state and a flag.
  String.raw`(?<epoch>[12]\d{9})(?:(?= \d{4}\.\d\d\.\d\d )(?<=^\S+ \d+)|(?= -?\d )(?<=^\d+ \S+ \S+ \S+ \d+))`,
  // Seconds since 1970, or thousandths, millionths or billionths of them
  String.raw`(?<=^\[?)(?<epoch>[12]\d{9})\.?(?<fraction>\d{0,9})(?!\w)`,
].map((pattern) => new RegExp(String.raw`(?<![\d.])${pattern}`, 'i'));

export type TimeParts = Partial<Record<string, string>>;

/** A time as it stands in a text, before its zone and the order of its date are known. */
export interface WrittenTime {
  parts: TimeParts;
  text: string;
  start: number;
}

/** Most lines start so, and numbered groups are much faster than named ones. */
const LEADING_ISO =
  /^(\d{4})-(\d\d)-(\d\d)[T ](\d\d):(\d\d):(\d\d)(?:[.,](\d{1,9}))?(Z|[+-]\d\d:\d\d|(?= (?:INFO|DEBUG|WARN|ERROR|\[)))/;

/** A time further into a line is part of the message. */
const MAX_START = 64;
const MAX_LENGTH = 48;

/** The first date with a time of day near the start of a line. */
export function timeInLine(line: string): WrittenTime | undefined {
  const iso = LEADING_ISO.exec(line);
  if (iso) {
    const [text, year, month, day, hour, minute, second, fraction, zone] = iso;
    const parts = { year, month, day, hour, minute, second, fraction, zone };
    return { parts, text, start: 0 };
  }
  const head = line.slice(0, MAX_START + MAX_LENGTH);
  let first: WrittenTime | undefined;
  for (const pattern of PATTERNS) {
    const found = match(pattern, head);
    if (!found || !(found.parts.hour ?? found.parts.epoch)) continue;
    if (found.start <= 1) return found;
    if (found.start < (first?.start ?? MAX_START)) first = found;
  }
  return first;
}

/** Go adds the zone's name and a monotonic reading. */
const HARMLESS_END = /^(?: [A-Z]{3,4})?(?: m=[+-][\d.]+)?$/;
const WEEKDAY = /^(?:[A-Za-z]{3,9},? )?$/;

/** A value that is a date or a time, and nothing else. */
export function timeInValue(value: string): WrittenTime | undefined {
  for (const pattern of PATTERNS) {
    const found = match(pattern, value);
    if (
      found &&
      WEEKDAY.test(value.slice(0, found.start)) &&
      HARMLESS_END.test(value.slice(found.start + found.text.length))
    )
      return found;
  }
  return undefined;
}

const BARE_CLOCK = new RegExp(
  String.raw`(?<![\w:.])(?<hour>[01]?\d|2[0-3])(?::(?<minute>[0-5]\d)(?::(?<second>\d\d))?(?!\d)|(?= ?[ap]\.?m\b))(?: ?(?<half>[ap])\.?m\b\.?)?${ZONE}`,
  'i',
);

/** A time of day as people write it in a sentence: 14:00, or 2 pm. */
export const clockIn = (text: string): WrittenTime | undefined =>
  match(BARE_CLOCK, text);

function match(pattern: RegExp, text: string): WrittenTime | undefined {
  const found = pattern.exec(text);
  if (!found?.groups) return undefined;
  return { parts: found.groups, text: found[0], start: found.index };
}

export const monthNumber = (month = ''): number =>
  Number(month) || MONTHS.indexOf(month.toLowerCase()) + 1;
