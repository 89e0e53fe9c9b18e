/** Keyboards curl quotes, and not always the right way round, so any of a kind closes any other. */
const QUOTED = /^(?:["“”„«»]([^]*?)["“”„«»]|['‘’‚]([^]*?)['‘’‚])(?=\s|$)/;
/** A phone turns two hyphens into one long dash. */
const FLAG = /^(--?|[–—−]-?)([a-z][\w-]*)(?:=|(?=\s|$))/i;
const FIRST_FLAG = /(?<!\S)(?:--?|[–—−]-?)[a-z]/i;
const END_OF_FLAGS = /^(?:--|[–—])(?:\s|$)/;

export interface Taken {
  word: string;
  /** What follows the word, exactly as it was typed. */
  rest: string;
}

/** The first word, or the first quoted phrase without its quotes. */
export function takeWord(text: string): Taken {
  const [whole = '', double, single] =
    QUOTED.exec(text) ?? /^\S*/.exec(text) ?? [];
  return {
    word: double ?? single ?? whole,
    rest: text.slice(whole.length).trimStart(),
  };
}

/** The flag that the text starts with, by its name alone: `max-tokens`. */
export function takeFlag(
  text: string,
): (Taken & { is_short: boolean }) | undefined {
  const [whole, dashes, name] = FLAG.exec(text) ?? [];
  if (!whole || !name) return undefined;
  return {
    word: name.toLowerCase().replaceAll('_', '-'),
    rest: text.slice(whole.length).trimStart(),
    is_short: dashes === '-',
  };
}

export const afterFlags = (text: string): string =>
  text.replace(END_OF_FLAGS, '').trim();

/** The words of a command line. A question before the flags stays one, line breaks and all. */
export function splitWords(text: string): string[] {
  const [question = ''] = QUOTED.test(text) ? [] : text.split(FIRST_FLAG, 1);
  const words = question ? [question.trim()] : [];
  for (let rest = text.slice(question.length).trim(); rest;) {
    const flag = takeFlag(rest);
    const taken =
      flag && !flag.is_short
        ? { ...flag, word: `--${flag.word}` }
        : takeWord(rest);
    words.push(taken.word);
    rest = taken.rest;
  }
  return words;
}
