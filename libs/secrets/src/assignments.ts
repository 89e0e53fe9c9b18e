const SECRET_NAME =
  /pass(?:word|wd|phrase)|[_.]pass|[_.]pwd|secret(?:[_-]?key(?:_base)?)?|(?:api|access|account|private|signing|encryption|license)[_-]?key|token/;
const SIGN =
  /\\?["']?\]?(?:: ?&?(?:str|string))?[ \t]{0,40}(?::=|=>|[:=])[ \t]{0,40}\\?/;
const QUOTED = /"[^"\n]{1,4096}"|'[^'\n]{1,4096}'|`[^`\n]{1,4096}`/;
/** Takes along a bracket that makes it a call, an index, a type or an argument. */
const BARE = /[^\s"'`,;&()[\]{}<>\\]+[()[{<]?/;

/** The end of a name, a sign and a value, in code, configuration, URLs and logs. */
export const ASSIGNMENT = new RegExp(
  `(${SECRET_NAME.source})(${SIGN.source})(${QUOTED.source}|${BARE.source})`,
  'gi',
);

/** Stands for a value: a variable, a template, a format, a mask, or the word itself. */
export const isPlaceholder = (value: string): boolean =>
  /^\$[A-Za-z_]+$|^\$[A-Z_\d]+$|^%(?:\(\w+\))?[a-z]$|^%\w+%$|^<.*>$|[$#]\{|\$\(|\{\{|^\{.*\}$|^[*x.]+$|^\[MASKED\]$|^pass(?:word)?$/.test(
    value,
  );

const looksRandom = (value: string) =>
  value.length >= 16 && /\d\D+\d/.test(value) && /[a-z]/i.test(value);

/** Such as `user.password2`, `base64Secret`, `sha256_digest` or `Uint8Array`. */
const looksLikeCode = (value: string) =>
  /[()[{<]$/.test(value) ||
  /^[*!-]?[a-z_]\w*(?:(?:[?!]?\.|::)[a-z_]\w*)+[!?:]?$/i.test(value) ||
  /^[A-Za-z_]+(?:8|16|32|64|256|512)[A-Za-z_]*$/.test(value) ||
  /^[A-Za-z_]*(?:[Pp]assword|[Ss]ecret|[Tt]oken|[Kk]ey)\d?$/.test(value) ||
  !/[\d@#%^+]/.test(value);

/** Such as `"access_token"`, `"X-Api-Key"`, `"DB_PASSWORD"`, a path, a URL or a version. */
const namesSomething = (value: string) =>
  /^(?:(?:[A-Za-z]+[_.-])?(?:api[_.-]?)?(?:password|secret|token|key))$/i.test(
    value,
  ) ||
  /^[A-Z]+(?:_[A-Z]+)+$|^(?:\.{1,2}|~)?\/[a-z]+[/.]|^https?:|^[~^>=]*\d+\.\d+\.\d/.test(
    value,
  );

export function isSecretAssignment(
  name: string,
  sign: string,
  written: string,
): boolean {
  const quoted = /^["'`]/.test(written);
  const value = quoted ? written.slice(1, -1) : written;
  if (value.length < 6 || isPlaceholder(value) || namesSomething(value))
    return false;
  // Labels and messages have spaces, as has the code between two strings.
  if (/\s/.test(value))
    return /phrase/i.test(name) && /^\w[\w ]*\w$/.test(value);
  // `NAME=value` is how an environment is written; code seldom is.
  const environment = sign === '=' && name === name.toUpperCase();
  // Parsers and counters call many harmless things a token.
  if (/token/i.test(name) && !environment && !looksRandom(value)) return false;
  if (quoted) return true;
  if (environment && /^[A-Za-z-]+$/.test(value)) return true;
  return !looksLikeCode(value);
}
