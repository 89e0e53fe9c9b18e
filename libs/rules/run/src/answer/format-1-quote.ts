export interface QuoteMatch {
  /** Counted from 1 within the text that was searched. */
  start_line: number;
  end_line: number;
  /** The text's own characters, whatever spacing the quote had. */
  quote: string;
}

/** Every place where the text holds the quote, whitespace aside. */
export function findQuote(text: string, quote: string): QuoteMatch[] {
  const needle = quote.replace(/\s+/g, '');
  if (needle === '') return [];
  const haystack = text.replace(/\s+/g, '');
  const locate = locator(text);
  const matches: QuoteMatch[] = [];
  for (
    let at = haystack.indexOf(needle);
    at >= 0;
    at = haystack.indexOf(needle, at + needle.length)
  ) {
    const first = locate(at);
    const last = locate(at + needle.length - 1);
    const lineStart = text.lastIndexOf('\n', first.offset) + 1;
    // Several lines only line up if the first keeps its indentation.
    const keepsIndent =
      last.line > first.line &&
      text.slice(lineStart, first.offset).trim() === '';
    matches.push({
      start_line: first.line,
      end_line: last.line,
      quote: text.slice(
        keepsIndent ? lineStart : first.offset,
        last.offset + 1,
      ),
    });
  }
  return matches;
}

/** Maps rising positions in the text without its whitespace back to the text itself. */
function locator(text: string) {
  let offset = -1;
  let line = 1;
  let seen = -1;
  return (position: number) => {
    while (seen < position) {
      const character = text.charAt(++offset);
      if (character === '\n') line++;
      else if (character.trim() !== '') seen++;
    }
    return { offset, line };
  };
}
