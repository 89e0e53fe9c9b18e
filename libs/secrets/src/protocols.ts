import { finder, within, type Finder } from './span';
import {
  isPlaceholder,
  looksLikeCode,
  looksRandom,
  mayBeSecret,
} from './values';

/** Between a header's name and its value: on the wire, in JSON, and in Go's `map[Name:[value]]`. */
const HEADER_SIGN = /["']?\]?[ \t]?(?::|=>?)[ \t]?\[?["']?/.source;
const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|priority)$/i;

const isGiven = (value: string) => !isPlaceholder(value);

/** Credentials in the places that HTTP, SQL and common commands have for them. */
export const IN_PROTOCOLS: Finder[] = [
  finder(
    /:\/\/[^\s:/@'"`]{0,200}:(?<secret>[^\s/'"`]{1,200})(?=@[\w[$%{<])/,
    isGiven,
  ),
  finder(
    /\b(?:[Bb]earer|Basic) (?<secret>(?=[\w.~+/-]{0,200}[\d=])[\w.~+/-]{16,}=*)/,
    isGiven,
  ),
  // Any scheme, or none.
  finder(
    new RegExp(
      `authorization${HEADER_SIGN}(?<scheme>[a-z][\\w-]{0,30} +)?(?<secret>[\\w.~+/:|-]{8,}=*)(?![\\w.~+/:|="(-]*[\\w(])(?! +\\w+=)`,
      'i',
    ),
    (value, { scheme }) =>
      mayBeSecret(value) &&
      (looksRandom(value) ||
        (!!scheme && /\d|[a-z][A-Z].*[A-Z]{2}/.test(value))),
  ),
  within(
    finder(
      new RegExp(
        `(?:cookie${HEADER_SIGN}|--cookie ["']?)(?<secret>[\\w.%-]{1,200}=(?:"[^"\\s]*"(?=;|\\s|$))?(?:[^"'\\n]|(?<==)"[^"\\s;]*"(?=;|\\s|$)){0,8192})`,
        'i',
      ),
    ),
    finder(
      /(?:^|; ?)(?<name>[\w.%-]+)="?(?<secret>[^\s;,"\\\])]{8,})/,
      (value, { name = '' }) =>
        !COOKIE_ATTRIBUTE.test(name) && mayBeSecret(value),
    ),
  ),
  finder(
    /(?:JSESSIONID|PHPSESSID|connect\.sid)=(?<secret>[\w.%+/:-]{16,})/i,
    looksRandom,
  ),
  // Signed URLs and requests, and keys in a query.
  finder(
    /(?:signature|[?&;](?:sig|key|auth|code)|, response)=["']?(?<secret>[\w%+/.~-]{16,}=*)/i,
    (value) => looksRandom(value) && !looksLikeCode(value),
  ),
  finder(
    /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks|webhook\.office\.com\/webhookb2)\/(?<secret>[\w/@-]{24,})/,
  ),
  // A registry's login in Docker's and npm's settings.
  finder(/(?:"auth": ?"|_auth ?= ?"?)(?<secret>[A-Za-z\d+/]{16,}=*)/, (value) =>
    /[\d=]/.test(value),
  ),
  finder(
    /(?:IDENTIFIED (?:WITH \w+ )?BY|PASSWORD) '(?<secret>[^'\s]{1,200})'/,
    mayBeSecret,
  ),
  finder(
    /\b(?:curl [^\n]{0,200}?(?<= )(?:-u ?|--user[ =])["']?[^\s:"']{0,100}:|(?:mysql|mariadb)\w* [^\n|;]{0,200}?(?<= )-p["']?|(?:sshpass|docker login) [^\n|;]{0,200}?(?<= )-p ?["']?|redis-cli [^\n|;]{0,200}?(?<= )-a ["']?)(?<secret>[^\s"'`\\]+)/,
    mayBeSecret,
  ),
];
