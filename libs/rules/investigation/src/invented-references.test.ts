import { expect, it } from '@jest/globals';
import { markInvented } from './invented-references';

it('marks only the places and claims that the model was not given', () => {
  const step = {
    findings: 'It fails in db.py:7.',
    files: [{ path: 'src/auth.py:10-11', content: 'a\nb' }],
  };
  const analysis =
    'See auth.py:11, `db.py:7`, src/auth.py:40 and other.py:3 [C9].';
  expect(
    markInvented({ entries: [{ step }], challenges: [] }, analysis),
  ).toEqual({
    text: 'See `auth.py:11`, `db.py:7`, `src/auth.py:40` [unchecked] and `other.py:3` [unchecked] [C9] [unchecked].',
    invented: ['src/auth.py:40', 'other.py:3', '[C9]'],
  });
});

it.each([
  ['db.py:70', ['db.py:7']],
  ['mydb.py:7', ['db.py:7']],
  ['src/db.py:7', []],
  ['db.py:7-9', []],
])(
  'takes %s for a mention of db.py:7 only if it is one',
  (findings, invented) => {
    const entries = [{ step: { findings, files: [] } }];
    expect(
      markInvented({ entries, challenges: [] }, 'See db.py:7.').invented,
    ).toEqual(invented);
  },
);
