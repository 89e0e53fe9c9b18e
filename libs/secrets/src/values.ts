/** Stands for a value: a variable, a template, a format, a mask, or the word itself. */
export const isPlaceholder = (value: string): boolean =>
  /^\$[A-Za-z_]+$|^\$[A-Z_\d]+$|^%(?:\(\w+\))?[a-z]$|^%\w+%$|^<.*>$|[$#]\{|\$\(|\{\{|^\{.*\}$|^[*x.]+$|\[MASKED|^pass(?:word)?$/.test(
    value,
  );

export const looksRandom = (value: string): boolean =>
  value.length >= 16 && /\d\D+\d/.test(value) && /[a-z]/i.test(value);

/** Such as `user.password2`, `base64Secret`, `sha256_digest` or `Uint8Array`. */
export const looksLikeCode = (value: string): boolean =>
  /[()[{<]$/.test(value) ||
  /^@[a-z_]+$|^\+[a-z-]+$/.test(value) ||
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

/** What every value passes that only its place marks as a secret. */
export const mayBeSecret = (value: string): boolean =>
  value.length >= 6 && !isPlaceholder(value) && !namesSomething(value);
