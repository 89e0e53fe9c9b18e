import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { stripVTControlCharacters } from 'node:util';
import colors from 'picocolors';
import { widthOf } from './columns';
import { markdown } from './markdown';

const render = (text, { width = 40, edge = width, colour = false } = {}) =>
  markdown(text, { width, edge, paint: colors.createColors(colour) });

const REPORT = `## Claims

- **C1** Sessions are signed with the secret key of the application.

  \`src/app.py:10-11\`

  \`\`\`python
      def sign(self):
          return 1
  \`\`\`

- **C2** Short.

9. nine
10. ten
`;

describe('Markdown on a terminal', () => {
  it('wraps under its bullet, and sets quotes behind a gutter', () => {
    expect(render(REPORT)).toEqual([
      'Claims ─────────────────────────────────',
      '',
      '• C1 Sessions are signed with the secret',
      '  key of the application.',
      '',
      '  src/app.py:10-11',
      '  │ def sign(self):',
      '  │     return 1',
      '',
      '• C2 Short.',
      '',
      '9.  nine',
      '10. ten',
    ]);
  });

  it("shows users' text as they wrote it", () => {
    const text = 'a \\*b\\* \\<script\\> \\!\\[x\\](y) <i>c</i> & `d && <e>`';
    expect(render(text, { width: 80 })).toEqual([
      'a *b* <script> ![x](y) <i>c</i> & d && <e>',
    ]);
  });

  it("shows a link's address once", () => {
    const text = '[docs](http://a.test) <http://b.test> www.c.test';
    expect(render(text, { width: 80 })).toEqual([
      'docs (http://a.test) http://b.test www.c.test',
    ]);
  });

  it('lets no escape in through a character reference', () => {
    const text = '&#27;[2J [&#x9b;](&#27;) ![&#27;](x) <http://a.test/&#27;>';
    expect(render(text).join('')).not.toMatch(/\p{Cc}/u);
  });

  it('keeps a command on one line', () => {
    expect(render('For more, run this: `inquest plan --budget large`')).toEqual(
      ['For more, run this:', 'inquest plan --budget large'],
    );
  });

  it('folds long code on a terminal, and leaves it whole in a pipe', () => {
    const code = `\`\`\`\n${'x'.repeat(50)}\n\`\`\``;
    expect(render(code)).toEqual([
      `│ ${'x'.repeat(38)}`,
      `┆ ${'x'.repeat(12)}`,
    ]);
    expect(render(code, { edge: Infinity })).toEqual([`│ ${'x'.repeat(50)}`]);
  });

  it('turns a table that does not fit into records', () => {
    const table = '| File | Why |\n|-|-|\n| a.py | It signs every cookie |';
    expect(render(table)).toEqual(['File  Why', 'a.py  It signs every cookie']);
    expect(render(table, { width: 26 })).toEqual([
      'File  a.py',
      'Why   It signs every',
      '      cookie',
    ]);
  });

  const pieces = [
    '\n',
    '\n\n',
    ' ',
    '\n- ',
    '\n1. ',
    '\n> ',
    '\n## ',
    '**',
    '`',
    '\n```\n',
  ];
  const words = [
    'word',
    'two words',
    '世界',
    '\x1b[2J',
    '\x07',
    'w'.repeat(70),
  ];
  const documents = fc
    .array(fc.constantFrom(...pieces, ...words), { maxLength: 40, size: 'max' })
    .map((parts) => parts.join(''));

  it('fits the screen and holds no control, whatever it is given', () => {
    fc.assert(
      fc.property(documents, (text) => {
        for (const line of render(text, { width: 60 })) {
          expect(widthOf(line)).toBeLessThanOrEqual(60);
          expect(line).not.toMatch(/\p{Cc}/u);
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('has the same layout with and without colour', () => {
    const coloured = render(REPORT, { colour: true });
    expect(coloured).not.toEqual(render(REPORT));
    expect(coloured.map(stripVTControlCharacters)).toEqual(render(REPORT));
  });
});
