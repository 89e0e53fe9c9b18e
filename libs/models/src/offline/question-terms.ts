import type { Artifact } from '@inquest/contracts';
import { splitTerms } from '@inquest/ranking';

export interface QuestionTerm {
  term: string;
  /** As the question spells it. */
  word: string;
  weight: number;
}

/** The question's terms in its own order. One that few lines hold says more about a line. */
export function weighTerms(
  question: string,
  artifacts: Artifact[],
): QuestionTerm[] {
  const lines = artifacts.flatMap(({ text }) => text.split('\n'));
  const holders = new Map<string, number>();
  for (const line of lines) {
    for (const term of new Set(splitTerms(line))) {
      holders.set(term, (holders.get(term) ?? 0) + 1);
    }
  }
  const terms = new Map<string, QuestionTerm>();
  for (const word of new Set(question.match(/[\p{L}\p{N}_]+/gu))) {
    for (const term of splitTerms(word)) {
      const count = holders.get(term);
      if (!count || terms.has(term)) continue;
      const weight = Math.log(1 + lines.length / count);
      terms.set(term, { term, word: spelling(word, term), weight });
    }
  }
  return [...terms.values()];
}

/** A line with `session` does not mention all of `open_session`. */
const spelling = (word: string, term: string) =>
  word
    .split(/_+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u)
    .find((part) => splitTerms(part).includes(term)) ?? word;
