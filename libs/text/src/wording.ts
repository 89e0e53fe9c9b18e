export const thousands = (value: number): string =>
  String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (
  count: number,
  noun: string,
  plural = `${noun}s`,
): string => `${thousands(count)} ${count === 1 ? noun : plural}`;

/** `m:ss`. */
export function clock(seconds: number): string {
  const whole = Math.max(Math.floor(seconds), 0);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

/** The text's start, without splitting a surrogate pair. */
const head = (text: string, characters: number) =>
  text.slice(0, characters).replace(/[\ud800-\udbff]$/, '');

export const oneLine = (text: string): string =>
  text.replace(/\s+/g, ' ').trim();

/** One line of at most this many characters, for titles and lists. */
export function abridge(text: string, characters: number): string {
  const line = oneLine(text);
  return line.length <= characters
    ? line
    : `${head(line, characters - 1).trimEnd()}…`;
}

const CUT_MARK_CHARACTERS = 40;

/** Keeps about this many characters, and says how many it left out. */
export function cutToFit(text: string, characters: number): string {
  if (text.length <= characters + CUT_MARK_CHARACTERS) return text;
  const kept = head(text, characters);
  return `${kept}\n[… ${counted(text.length - kept.length, 'character')} cut to fit]`;
}

/** Replaces control characters, which could drive a terminal, and halves of surrogate pairs. */
export const printable = (text: string): string =>
  text
    .replace(/\r\n/g, '\n')
    .replace(/(?![\n\t])[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');

export const lineRange = (place: {
  path: string;
  start_line: number;
  end_line: number;
}): string =>
  `${place.path}:${place.start_line}${place.end_line > place.start_line ? `-${place.end_line}` : ''}`;

export const timestamp = (at: number): string => new Date(at).toISOString();
