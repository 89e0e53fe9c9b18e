/* eslint-disable no-control-regex */

/** How JSON, shells, syslog, URLs, HTML and pagers write the escape character. Also valid for ripgrep. */
export const SPELLED_ESCAPE = String.raw`(?:\\{1,4}(?:u001[bB]|u\{1[bB]\}|x1[bB]|0?33|e)|\^\[|#033|%1[bB]|&#(?:27|x1[bB]);|␛|<(?:ESC|0x1[bB])>|ESC)`;

/** Colours and cursor moves; titles and links; character sets. */
export const SPELLED_CODE = new RegExp(
  String.raw`${SPELLED_ESCAPE}(?:(?:\[|%5[bB])(?:[\d;:?]|%3[bB]){0,64}[A-HJKSTfhlmsu]|\]\d+;[^\n]{0,2048}?(?:\\{1,4}(?:u0007|x07|007|a)|\^G|#007|${SPELLED_ESCAPE}\\{1,2})|\(B)`,
  'g',
);

/** ECMA-48: control sequences, control strings, and short escapes. None takes a line break with it. */
const CODE =
  /\x1b(?:\[[0-?]*[ -/]*[@-~]\x0f?|[\]PX^_][^\x07\x1b\n]{0,4096}(?:\x07|\x1b\\)|[#%(-+][0-~]|[78=>DEHMc\\])?|\x9b[\d;:?]+[@-~]/g;

export const withoutTerminalCodes = (text: string): string =>
  text.replace(CODE, '');

const LOG =
  /\.(?:log|out|err|txt|csv|json|jsonl|ndjson)(?:[._-][\d._-]+)?(?:\.gz)?$|(?:^|\/)(?:stdin|pipe|syslog|messages|logs?\/[^./]+)(?:\.\d+)?(?:\.gz)?$/i;

/** Whether the name is that of a program's output. */
export const isLog = (name: string): boolean => LOG.test(name);

/** UTF-16 with no byte-order mark, as when PowerShell appends to a log. Left in, it would hide a secret. */
const INTERLEAVED_NULS = /(?:[^\0]\0){6,}/g;

const withoutPadding = (text: string) =>
  text
    .replace(INTERLEAVED_NULS, (run) => run.replaceAll('\0', ''))
    .replace(/^\0+/gm, '')
    .replace(/\0+/g, '\0');

/**
 * A file's text as a terminal would show it; every line keeps its number. A spelled code such as
 * `\u001b[31m` goes only from a log: in source, it is what the program says.
 */
export function visibleText(name: string, text: string): string {
  const plain = withoutTerminalCodes(
    text.includes('\0') ? withoutPadding(text) : text,
  );
  return isLog(name) ? plain.replace(SPELLED_CODE, '') : plain;
}
