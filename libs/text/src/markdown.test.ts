import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { Lexer, marked } from 'marked';
import { escapeMarkdown, fenced, inertLine, inertMarkdown } from './markdown';

const PIECES = [
  '<script>',
  '![x](http://h/i.png)',
  '[a](javascript:b)',
  '[a]: //h',
  '[a]',
  '`',
  '```',
  '~~~',
  '\\',
  '\n',
  '\n\n',
  '    ',
  '> ',
  '- ',
  '# ',
  '<',
  '!',
  '*',
  'a',
];
const hostile = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 12 })
  .map((pieces) => pieces.join(''));
const ACTIVE = /<script|<img|<a href="(javascript|\/\/)/;

describe('text in Markdown', () => {
  it.each([
    ['escapeMarkdown', escapeMarkdown],
    ['inertLine', inertLine],
    ['inertMarkdown', inertMarkdown],
    ['fenced', (text) => fenced(text)],
  ])('%s lets nothing run, load, or swallow what follows', (_, render) => {
    const isInert = fc.property(hostile, (text) => {
      const page = `${render(text)}\n\n## Next`;
      expect(marked.parse(page)).not.toMatch(ACTIVE);
      expect(Lexer.lex(page).at(-1)).toMatchObject({
        type: 'heading',
        text: 'Next',
      });
    });
    fc.assert(isInert, { seed: 1, numRuns: 2000 });
  });

  it("keeps a model's formatting and code", () => {
    const answer =
      'It is **slow** [C1], see `Vec<T>`.\n\n```html\n<b>x</b>\n```\n\n- one\n- two';
    expect(inertMarkdown(answer)).toBe(answer);
  });

  it("keeps an answer from imitating the report's own headings", () => {
    expect(inertMarkdown('## Verified claims')).toBe('### Verified claims');
    expect(inertMarkdown('## A\n### B\n###### C')).toBe(
      '### A\n#### B\n###### C',
    );
  });

  it('leaves identifiers readable', () =>
    expect(escapeMarkdown('max_tokens is 5')).toBe('max_tokens is 5'));
});
