import { describe, expect, it } from '@jest/globals';
import { diffRows } from './diff-rows';

const [commit, parent] = ['a'.repeat(40), 'b'.repeat(40)];
const hunk = ['@@ -7,2 +7,2 @@', ' def pay():', '-  wait(5)', '+  wait(9)'];
const LINES = [
  `commit ${commit} 2026-01-05 Test: Wait longer`,
  '    - a point of the message',
  `parent ${parent}`,
  'file pay.py',
  ...hunk,
  'file copy.py',
  ...hunk,
];
const path = '@changes/changes.diff';

const rowsFrom = (start_line, citation) =>
  diffRows(
    { path, start_line, text: `${LINES.slice(start_line - 1).join('\n')}\n` },
    citation,
  );
const citedLines = (start_line, citation) =>
  rowsFrom(start_line, citation).flatMap(({ is_cited }, index) =>
    is_cited ? start_line + index : [],
  );
const inFile = (path, commit, start_line, quote) => ({
  path,
  commit,
  start_line,
  quote,
});

describe('the rows of a diff', () => {
  it('tell a message from code, and number code as in its file', () => {
    const rows = rowsFrom(1, { path, start_line: 1, end_line: 1 }).slice(0, 8);
    expect(
      rows.map(({ kind, number = '' }) => `${kind}${number}`).join(' '),
    ).toBe('commit note note file hunk context7 removed8 added8');
  });

  it.each([
    ['lines of the diff', { path, start_line: 7, end_line: 8 }, [7, 8]],
    ['a removed line', inFile('pay.py', parent, 8, '  wait(5)'), [7]],
    [
      'lines around a removed one',
      inFile('pay.py', commit, 7, 'def pay():\n  wait(9)'),
      [6, 8],
    ],
    [
      'the second of two like lines',
      inFile('copy.py', commit, 8, '  wait(9)'),
      [13],
    ],
  ])('mark %s', (_, citation, lines) => {
    expect(citedLines(1, citation)).toEqual(lines);
  });

  it('have no numbers where the excerpt begins inside a hunk', () => {
    expect(rowsFrom(13, inFile('copy.py', commit, 8, '  wait(9)'))).toEqual([
      { kind: 'added', text: '  wait(9)', is_cited: true },
    ]);
  });
});
