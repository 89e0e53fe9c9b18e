import { expect, it } from '@jest/globals';
import { readQuery, readSearch } from './records';

it('keeps a row whole if one of its cells holds the separator', () => {
  expect(readQuery('FROM t\nname | n\na | 1\nb | c | 2\n').rows).toEqual([
    ['a', '1'],
    ['b | c | 2'],
  ]);
});

it('does not take "No rows." for a row', () => {
  expect(readQuery('FROM t\nn\nNo rows.\n')).toEqual({
    columns: ['n'],
    rows: [],
    note: 'No rows.',
  });
});

it("keeps a search's caveats beside its hits", () => {
  expect(
    readSearch(
      'Searched . for the text x:1: y\nSkipped a link.\na b.py:3: x:1: y\n',
    ),
  ).toMatchObject({
    notes: ['Skipped a link.'],
    hits: [{ path: 'a b.py', line: 3, text: 'x:1: y' }],
  });
});
