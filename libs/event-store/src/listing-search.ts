import type { Listing } from '@inquest/rules/decider';
import { escapeRegExp, oneLine, printable } from '@inquest/text';

/** The row's `question`: null where the title holds all of it. */
export function searchedQuestion({ title, question }: Listing): string | null {
  const whole = question && printable(oneLine(question)).normalize();
  return whole && whole !== title ? whole : null;
}

/** Matches the word in any case. PostgreSQL's own folding follows its locale, which may know only ASCII. */
export const anyCasePattern = (word: string): string =>
  word.normalize().replace(/./gsu, (character) => {
    const upper = character.toUpperCase();
    const cases = [character, character.toLowerCase(), upper];
    // Σ has two small forms, and ß has two capitals.
    const others = upper === 'Σ' ? ['σ', 'ς'] : [upper.toLowerCase()];
    return `(?:${[...new Set([...cases, ...others])].map(escapeRegExp).join('|')})`;
  });
