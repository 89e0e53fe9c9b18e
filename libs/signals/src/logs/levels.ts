const SPELLINGS = {
  TRACE: 'trace trc finest finer verbose v 10',
  DEBUG: 'debug dbg fine d 7 20',
  INFO: 'info inf information informational notice i 5 6 30',
  WARN: 'warn warning wrn w 4 40',
  ERROR: 'error err eror severe e 3 50',
  FATAL: 'fatal ftl crit critical panic alert emerg emergency f 0 1 2 60',
};

const LEVELS = new Map(
  Object.entries(SPELLINGS).flatMap(([level, spellings]) =>
    spellings.split(' ').map((spelling) => [spelling, level] as const),
  ),
);

/** One of six names. A digit is syslog's severity, and tens are pino's and bunyan's. */
export const levelNamed = (written?: string): string | undefined =>
  written && (LEVELS.get(written.toLowerCase()) ?? written.toUpperCase());

export function levelOfStatus(status = ''): string | undefined {
  if (!/^[1-5]\d\d$/.test(status)) return undefined;
  return status >= '500' ? 'ERROR' : status >= '400' ? 'WARN' : 'INFO';
}

const WORDS = [...LEVELS.keys()].filter((word) => word.length > 2).join('|');

/** In capitals anywhere; otherwise only first or in brackets, since "no error" is no level. */
const SHOUTED = new RegExp(
  String.raw`(?<![\w=/.])[\[<]?(${WORDS.toUpperCase()})\b(?![=/.]) *[\]>]?`,
);
const SET_APART = new RegExp(
  String.raw`^(${WORDS})(?=[\s:|]|$)|\[(?:\w+:)?(${WORDS}) *\]`,
  'i',
);
const MAX_START = 80;

/** The level that a line states, and the line without it. */
export function takeLevel(text: string): { level?: string; rest: string } {
  const head = text.slice(0, MAX_START);
  const found = SET_APART.exec(head) ?? SHOUTED.exec(head);
  if (!found) return { rest: text };
  return {
    level: levelNamed(found[1] ?? found[2]),
    rest:
      text.slice(0, found.index) + text.slice(found.index + found[0].length),
  };
}

/** Words that report a failure, whatever the line's level. */
export const TROUBLE =
  /(?<!\b(?:no|without|0) )(?:error|exception|fail|fatal|panic|timed? ?out\b|refused|denied|unavailable|unreachable|exhausted|cannot|could not|unable to|out of memory|\boom|killed|crash|\b5\d\d\b)/i;
