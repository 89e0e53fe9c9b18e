import { ASSIGNMENT, isPlaceholder, isSecretAssignment } from './assignments';

export const MASK = '[MASKED]';
/** No pattern here looks further than this, which a private key may take. */
export const MAX_SECRET_LENGTH = 16_384;

/** Credentials that their issuers made recognisable. */
const ISSUED_TOKEN = new RegExp(
  `\\b(?:${[
    /(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
    /gh[pousr]_[A-Za-z0-9]{30,}/,
    /(?:github_pat_|glpat-|pypi-AgE|GOCSPX-|ya29\.)[\w-]{20,}/,
    /(?:xox[abeprs]|xapp)-\d[\w-]{10,}/,
    /sk-(?=[\w-]{0,200}[A-Z0-9]{2})[\w-]{20,}/,
    /(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}/,
    /(?:npm|hf|gsk)_[A-Za-z0-9]{30,}/,
    /inq[ct]?_[\w-]{43}/,
    /AIza[\w-]{35}/,
    /SG\.[\w-]{22}\.[\w-]{43}/,
    /eyJ[\w-]{8,500}\.eyJ[\w-]{8,}\.[\w-]*/,
  ]
    .map((pattern) => pattern.source)
    .join('|')})`,
  'g',
);

/** In each of these, the first group stays and the second is the secret. */
const IN_CONTEXT = [
  /(:\/\/[^\s:/@'"`]{0,200}:)([^\s/'"`]{1,200})(?=@[\w[$%{<])/g,
  /(\b(?:[Bb]earer|Basic) )((?=[\w.~+/-]{0,200}[\d=])[\w.~+/-]{16,}=*)/g,
  /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)([\w/-]{24,})/g,
];

/** Code that only names the header has no encoded text after it, and does not match. */
const PRIVATE_KEY =
  /(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----)(?=[^]{0,200}?[A-Za-z0-9+/]{40})((?:(?!-----)[^]){1,16384})/g;
/** A full line of the key, or the shorter last one. */
const KEY_LINE =
  /[A-Za-z0-9+/]{20,}=*|[A-Za-z0-9/][A-Za-z0-9+/]*=*(?=(?:\\n|[\s"'+,]){0,80}$)/g;

/** Replaces secret-looking values. Every line keeps its number, and a second pass changes nothing. */
export function maskSecrets(text: string): { text: string; count: number } {
  let count = 0;
  const hide = (replacement = MASK) => {
    count++;
    return replacement;
  };
  let masked = text
    .replace(PRIVATE_KEY, (_, header: string, body: string) =>
      hide(header + body.replace(KEY_LINE, MASK)),
    )
    .replace(ISSUED_TOKEN, () => hide());
  for (const pattern of IN_CONTEXT)
    masked = masked.replace(pattern, (all, kept: string, value: string) =>
      isPlaceholder(value) ? all : kept + hide(),
    );
  masked = masked.replace(
    ASSIGNMENT,
    (all: string, name: string, sign: string, value: string) => {
      if (!isSecretAssignment(name, sign, value)) return all;
      const quote = /^["'`]/.exec(value)?.[0] ?? '';
      return name + sign + quote + hide() + quote;
    },
  );
  return { text: masked, count };
}
