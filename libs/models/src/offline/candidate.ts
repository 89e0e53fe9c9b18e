import type { Artifact, ReplySchema } from '@inquest/contracts';
import { splitTerms, splitWords, termsOfWord } from '@inquest/ranking';
import { codeSpan, lineRange } from '@inquest/text';
import { bestLines } from './best-lines';
import { weighTerms, type QuestionTerm } from './question-terms';
import { shiftLines } from './shifts';

const MAX_PASSAGES = 5;
const MAX_WORDS = 5;
/** A passage fits if it holds this part of the question's terms, or this many of them. */
const ENOUGH = { part: 0.5, terms: 3 };
const NONE_FITS =
  'No passage in the workspace fits the question. Try the names that the code uses.';

const list = new Intl.ListFormat('en-GB');

/** Lists the passages that fit, and says only where they are and which words they hold. */
export function candidate(
  { question }: ReplySchema,
  handed: Artifact[],
): string {
  const artifacts = handed.filter(({ kind }) => kind !== 'query');
  const terms = weighTerms(question, artifacts);
  const included = artifacts.find(({ kind }) => kind !== 'file')?.text ?? '';
  const findings = artifacts
    .filter((artifact) => fits(artifact, question, included))
    .flatMap((artifact) => {
      const excerpt = bestLines(artifact, terms);
      return excerpt
        ? { ...excerpt, path: artifact.path, symbol: artifact.symbol }
        : [];
    });
  const lines = findings
    .filter(
      ({ quote }, index) =>
        findings.findIndex((other) => other.quote === quote) === index,
    )
    .slice(0, MAX_PASSAGES)
    .map((finding) => {
      const subject = codeSpan(finding.symbol ?? finding.path);
      const why =
        finding.terms.length > 0
          ? `mentions ${words(finding.terms)}`
          : 'ranks high for the question';
      // Only a challenge reads the stance. A match of words is evidence for nothing.
      return `- ${subject} ${why} [${lineRange(finding)}] [neutral].`;
    });
  lines.unshift(...shiftLines(handed));
  return lines.length > 0 ? lines.join('\n') : `Blocked: ${NONE_FITS}`;
}

/** One stray word is chance. What was included is there because of the question, and so is the code that it names. */
function fits(
  { kind, path, symbol = '', text }: Artifact,
  question: string,
  included: string,
): boolean {
  if (kind !== 'file') return true;
  const held = new Set(splitTerms(`${path} ${symbol} ${text}`));
  const shared = (other: string) =>
    [...new Set(splitTerms(other))].filter((term) => held.has(term)).length;
  const asked = new Set(splitTerms(question)).size;
  const isNamed = splitWords(question).some(
    (word) =>
      symbol.split('.').includes(word) &&
      (asked <= ENOUGH.terms || termsOfWord(word).length > 1),
  );
  return (
    isNamed ||
    shared(`${question} ${included}`) >= ENOUGH.terms ||
    shared(question) >= Math.max(asked * ENOUGH.part, Math.min(2, asked))
  );
}

function words(terms: QuestionTerm[]): string {
  const all = [...new Set(terms.map(({ word }) => word))];
  // Beside `url_for`, `url` says nothing more.
  const whole = all.filter(
    (word) => !all.some((other) => other !== word && other.includes(word)),
  );
  return list.format(whole.slice(0, MAX_WORDS).map((word) => `“${word}”`));
}
