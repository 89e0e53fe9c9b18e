import { describe, expect, it } from '@jest/globals';
import { findQuote } from './format-1-quote';

const text =
  'def a():\n    if x:\n        return 1\n\ndef b():\n    return 1\n';

describe('findQuote', () => {
  it("ignores whitespace, and gives the text's own characters and lines", () => {
    expect(findQuote(text, 'if x: return  1')).toEqual([
      { start_line: 2, end_line: 3, quote: '    if x:\n        return 1' },
    ]);
  });

  it('finds every place, and none for a blank or absent quote', () => {
    expect(
      findQuote(text, 'return 1').map((match) => match.start_line),
    ).toEqual([3, 6]);
    expect([findQuote(text, ' \n'), findQuote(text, 'return 2')]).toEqual([
      [],
      [],
    ]);
  });
});
