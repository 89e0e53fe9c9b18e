import { anyOf, around, finder, within, type Finder } from './span';
import { looksLikeCode, looksRandom, mayBeSecret } from './values';

/** The end of a name that says what its value is. */
const NAME = `(?<name>${anyOf(
  /pass(?:word|wd|phrase)|[_.]pass|[_.]pwd|token/,
  /secret(?:[_-]?key(?:_base)?)?/,
  /(?:api|access|account|private|signing|encryption|license|auth|master|subscription)[_ -]?key/,
)})`;

const SIGN =
  /(?<sign>["']?\]?(?:: ?&?(?:str|string))?[ \t]{0,40}(?::=|=>|[:=])[ \t]{0,40}(?:\[(?=["']))?)/
    .source;

const QUOTED = /(?<=["“])(?:[^"”\n\\]|\\.){1,4096}(?=["”])/;
const SINGLE_QUOTED = /(?<=['‘])[^'’\n]{1,4096}(?=['’])/;
const BACKTICKED = /(?<=`)[^`\n]{1,4096}(?=`)/;
/** Takes along a bracket that makes it a call, an index, a type or an argument. */
const BARE = /(?<!["'`“‘])[^\s"'`“”‘’,;&()[\]{}<>\\]+[()[{<]?/;
const VALUE = `(?<quote>["'\`“‘])?(?<secret>${anyOf(QUOTED, SINGLE_QUOTED, BACKTICKED, BARE)})`;

/** What follows a flag in a sentence about it. */
const SAID_OF_A_FLAG =
  /^(?:(?:option|argument|parameter|switch|string|value|prompt|require|provide|accept|specifie|contain|take|flag)[sd]?|instead|should|cannot|without|[A-Z_]+|-.*)[.:]?$/;

function isSecret(value: string, name = '', is_literal = false): boolean {
  if (!mayBeSecret(value)) return false;
  // Labels and messages have spaces, as has the code between two strings.
  if (/\s/.test(value))
    return /phrase/i.test(name) && /^\w[\w ]*\w$/.test(value);
  // Parsers and counters call many harmless things a token.
  if (/token/i.test(name) && !looksRandom(value)) return false;
  return is_literal || !looksLikeCode(value);
}

/** `NAME=value` is how an environment is written; code seldom is. */
const isSecretVariable = (value: string) =>
  isSecret(value, '', /^[A-Za-z-]+$/.test(value));

const anyCase = (source: string) => new RegExp(source, 'i');

const FORMS = [
  finder(anyCase(NAME + SIGN + VALUE), (value, { name = '', sign, quote }) =>
    sign === '=' && name === name.toUpperCase()
      ? isSecretVariable(value) || (!!quote && isSecret(value, '', true))
      : isSecret(value, name, !!quote),
  ),
  // --password VALUE, also as two items of a list.
  finder(
    anyCase(`-(?<=(?:^|[\\s"'[])-[\\w.-]{0,40})${NAME}(?:["'], ?| +)${VALUE}`),
    (value, { name }) =>
      !SAID_OF_A_FLAG.test(value) &&
      isSecret(value, name, !/[()[{<]$/.test(value)),
  ),
  // <password>VALUE</password>
  finder(anyCase(`${NAME}>(?<secret>[^<\\s]{1,4096})</`), (value, { name }) =>
    isSecret(value, name, true),
  ),
  // A name and its value as two fields, as in a pod's `env` or in `<add key= value=>`.
  finder(
    anyCase(`${NAME}["']?,?\\s{1,80}["']?value["']? ?[:=] ?${VALUE}`),
    (value, { name, quote }) =>
      name === name?.toUpperCase()
        ? isSecretVariable(value)
        : isSecret(value, name, !!quote),
  ),
  // A sentence: the password is VALUE.
  finder(
    anyCase(`${NAME} (?:is|was):? ["'\`“‘]?(?<secret>[^\\s"'\`”’,;()]*[\\w=])`),
    (value, { name }) => /[a-z]/i.test(value) && isSecret(value, name),
  ),
];

/** Values that a telling name gives away, in code, configuration, commands, logs and prose. */
export const findAssignments: Finder = within(
  around(new RegExp(NAME, 'gi'), '\n'),
  (text) => FORMS.flatMap((find) => find(text)),
);
